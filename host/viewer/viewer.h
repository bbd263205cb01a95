// A window on a scene: docs/viewer.md is its manual.
#pragma once

#include <functional>

#include "impasto/renderer.h"
#include "impasto/scene.h"

namespace impasto::viewer {

struct Options {
  std::filesystem::path input;
  std::filesystem::path output = "out";  ///< The folder for exports.
  LoadOptions load;
  MergePath merge = MergePath::Auto;
  RendererOptions renderer;
  /// Called on the caller's thread with each file that is exported, and each error that the window
  /// shows. Either may be empty.
  std::function<void(const std::filesystem::path&)> wrote;
  std::function<void(const std::string&)> failed;
};

/// Runs until the window is closed. Call it from the main thread. Throws `Error` if the input is no
/// file that Impasto reads, or if there is no display or no device.
void run(const Options& options);

}  // namespace impasto::viewer
