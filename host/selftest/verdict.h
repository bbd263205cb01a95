// Runs the self-test, and decides from it how the device may be used.
#pragma once

#include <functional>
#include <span>

#include "impasto/renderer.h"

namespace impasto::selftest {

struct Verdict {
  Shapes shapes;                     ///< To draw with.
  bool tiled = true, atomic = true;  ///< Whether each path passed with those.
  std::string failure;  ///< The first difference with the device's own shapes; empty if none.

  /// What differed and what is done about it, as a sentence; empty if nothing differed.
  std::string consequence() const;
  /// Changes the options to a way that passed. Throws `Error` if they leave none.
  RenderOptions apply_to(RenderOptions options) const;
};

enum class Form : std::uint8_t { Short, Full };

struct Examination {
  std::function<Capture(const Frame&, const RenderOptions&)> draw;
  std::span<const Shapes> shapes;  ///< The device's own, and then those to fall back on.
  Progress progress;
  std::function<void(const Verdict&)>
      keep;  ///< Given the verdict, and before it any that stands if the test never ends.
};

/// Adds the checks of the device's own shapes to `checks`. Others are tried only if the tiled path
/// fails.
void examine(const Examination& examination, Form form, std::vector<DeviceCheck>& checks);

}  // namespace impasto::selftest
