// Runs the self-test, and decides from it how the device may be used.
#pragma once

#include <functional>
#include <span>

#include "impasto/renderer.h"

namespace impasto::selftest {

struct Verdict {
  Shapes shapes;                     ///< To draw with.
  bool tiled = true, atomic = true;  ///< Whether each merge path passed with those shapes.
  std::string failure;  ///< The first difference with the device's own shapes; empty if none.

  /// What differed and what is done about it, as a sentence; empty if nothing differed.
  std::string consequence() const;
  /// Changes the options to a way that passed. Throws `Error` if they leave none.
  RenderOptions apply_to(RenderOptions options) const;
};

/// The short form runs by itself before a device's first frame. The full form has every subject.
enum class Form : std::uint8_t { Short, Full };

/// What the self-test needs from its caller.
struct Examination {
  std::function<Capture(const Frame&, const RenderOptions&)> draw;
  std::span<const Shapes> shapes;  ///< The device's own, and then those to fall back on.
  Progress progress;
  /// Stores a verdict. It is called at the end, and also at the first failure of the full form, so
  /// that the failure is remembered even if the test never finishes.
  std::function<void(const Verdict&)> keep;
};

/// Runs the self-test, and adds the checks of the device's own shapes to `checks`. The other shapes
/// are tried only if the tiled path fails.
void examine(const Examination& examination, Form form, std::vector<DeviceCheck>& checks);

}  // namespace impasto::selftest
