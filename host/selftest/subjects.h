// What the self-test covers. Each subject draws seeded scenes on one merge path, and holds the
// results to the CPU reference.
#pragma once

#include <functional>
#include <span>

#include "impasto/renderer.h"
#include "mismatch.h"

namespace impasto::selftest {

/// Draws on the device under test. It chooses the merge path and the shapes.
using Device = std::function<Capture(const Frame&, RenderOptions)>;

struct Subject {
  const char* name;
  reference::Mismatch (*test)(const Device&);
  /// Whether the short form includes it. Few are included, since a new user waits for their kernels
  /// to compile.
  bool brief = false;
  std::optional<MergePath> only;  ///< If absent, it runs on the tiled path and on the atomic one.
};

std::span<const Subject> subjects();

// In stage_subjects.cpp.
reference::Mismatch test_sampling(const Device& device);
reference::Mismatch test_points_and_lines(const Device& device);
reference::Mismatch test_geometry(const Device& device);
reference::Mismatch test_tessellation(const Device& device);

}  // namespace impasto::selftest
