// Frames of one draw whose program has geometry or tessellation stages, or draws lines or points.
#pragma once

#include <random>

#include "workspace.h"

namespace impasto::test {

// A shader of one pass, with `code` from line 6. Unless `code` has pragmas for them,
// `vert` passes a `Corner` on, and `frag` takes a `Painted` and gives its flat colour.
std::string multistage_shader(const std::string& code);
// Its program, from the file `Stages.shader`.
std::shared_ptr<const Program> multistage_program(const std::string& code);

// A corner's position is in clip space; `data` is its TEXCOORD0.
struct Corner {
  glm::vec4 position{0, 0, 0, 1}, color{1}, data{0};
};

std::shared_ptr<Mesh> mesh_of(const std::vector<Corner>& corners, Topology topology);

// With no culling and no depth test, so that order shows.
Frame multistage_frame(std::shared_ptr<const Program> program, std::shared_ptr<const Mesh> mesh,
                       int side = 64);
inline Draw& only_draw(Frame& frame) { return std::get<Draw>(frame.steps.back()); }

// The same on every standard library.
float uniform(std::mt19937& random, float low, float high);

// Pixels and counts, under the atomic path and under each capacity at a small value.
testing::AssertionResult same_however_split(const Frame& frame);

}  // namespace impasto::test
