// Triangles of one colour each, given in clip space: what the CPU reference can draw.
#pragma once

#include <array>
#include <ostream>
#include <vector>

#include "impasto/frame.h"

namespace impasto::reference {

struct FlatTriangle {
  std::array<glm::vec4, 3> corners;
  glm::vec4 color{1, 1, 1, 1};
  float depth = 0.5F;  // For Shading::WritesDepth.
};

enum class Shading {
  Plain,
  Discards,        // Discards where (x + 2y) % 3 is 0, with y counted from the bottom.
  WritesDepth,     // Writes the triangle's `depth`.
  WritesCoverage,  // Keeps the samples whose bits are set in x + 3y, and not in its own coverage
                   // / 2.
};

struct FlatDraw {
  std::vector<FlatTriangle> triangles;
  RenderState state{.cull = Cull::Off};
  Shading shading = Shading::Plain;
  bool after_resolve = false;
};

struct FlatScene {
  Target target{.width = 16, .height = 16};
  Clear clear;
  std::vector<FlatDraw> draws;
};

// The same scene as a frame that a backend can draw.
Frame to_frame(const FlatScene& scene);

// One triangle that covers the whole target.
FlatTriangle cover(glm::vec4 color, float z = 0);

std::ostream& operator<<(std::ostream& out, const FlatScene& scene);

}  // namespace impasto::reference
