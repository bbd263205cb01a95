// The benchmark's scenes, generated from fixed seeds. They use the built-in ShaderLab shaders.
#pragma once

#include <functional>

#include "impasto/scene.h"

namespace impasto::bench {

struct Workload {
  std::string name;
  double target;  ///< For compute time over native time.
  int count;      ///< Of whatever it is made of: sprites, triangles, layers or objects.
  std::function<Scene(int count)> make;
};

/// Their scenes are 1280x720, with one world unit to the pixel where the camera is orthographic.
std::vector<Workload> workloads();

}  // namespace impasto::bench
