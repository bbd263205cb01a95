// The benchmark's frames, generated from fixed seeds. They use the built-in shaders, and the
// gallery's.
#pragma once

#include <functional>

#include "impasto/frame.h"
#include "impasto/scene.h"

namespace impasto::bench {

struct Workload {
  std::string name;
  double target;  ///< For compute time over native time; 0 if there is none.
  int count;      ///< Of whatever it is made of: sprites, triangles, layers or objects.
  std::function<Scene(int count)> make;
  std::function<void(Frame&)> edit;  ///< For state that no built-in shader has.
  bool shades_all = false;           ///< Even a plain run shades every fragment.
  bool apart = false;                ///< It is for one feature, and is left out of the mean.

  /// 1280x720, or a sixteenth of that if `tiny`.
  Frame frame(int items, bool tiny) const;
};

/// `data` is the project's folder of that name, or a copy of it.
std::vector<Workload> workloads(const std::filesystem::path& data);
std::filesystem::path demo_in(const std::filesystem::path& data);

/// Full-screen layers of one lit, textured shader, drawn in six ways.
std::vector<Workload> layer_kinds();

/// A surface that nearly fills the screen, however many triangles it has.
Workload ground();

/// A scene file or a model, as it is.
Workload file_workload(const std::filesystem::path& file);

}  // namespace impasto::bench
