// A compiled program: GLSL functions and what they use. Both backends build on it.
//
// The backend declares these before a stage's text:
//   vec4 fetch_uniform(int vector)     a vector of the stage's packed uniforms
//   vec4 fetch_attribute(int slot)     vertex stage: the value of `attributes[slot]`
//
// The text then defines `void load_uniforms()`, and:
//   vertex    void run_vertex(int vertex_id)
//             writes out_position, out_varyings[VARYINGS] and out_runaway
//   fragment  void run_fragment()
//             reads in_varyings[LANES * VARYINGS], in_coord[LANES] and in_front
//             writes out_color, out_depth, out_discarded and out_runaway, each [LANES]
//
// out_runaway is 0, or one more than the index in `loops` of a loop that passed its bound.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "impasto/error.h"
#include "impasto/mesh.h"
#include "impasto/program.h"
#include "impasto/texture.h"

namespace impasto {

/// A uniform's place among the stage's packed floats.
struct UniformSlot {
  std::string name;
  std::uint32_t offset = 0;      ///< In floats. Further vectors follow four floats apart.
  std::uint32_t components = 1;  ///< Of each vector.
  std::uint32_t vectors = 1;     ///< Of each element; more than one makes a matrix.
  std::uint32_t elements = 1;
  bool transposed = false;  ///< The vectors are a matrix's rows, as in HLSL.
};

struct TextureSlot {
  std::string name;
  TextureKind kind = TextureKind::Flat;
  std::string sampler_of;          ///< The texture whose sampler is used; often `name`.
  std::optional<Sampler> sampler;  ///< Set when the shader states its own.
};

struct Stage {
  std::string glsl;  ///< For one vertex or one fragment.
  std::vector<UniformSlot> uniforms;
  std::uint32_t uniform_vectors = 0;
};

struct Program {
  SourceLocation where;
  Stage vertex, fragment;
  /// The fragment stage for a 2×2 quad in lockstep, with derivatives as differences.
  /// The lanes are (0, 0), (1, 0), (0, 1) and (1, 1).
  std::string quad_glsl;
  std::vector<Attribute> attributes;
  std::vector<TextureSlot> textures;  ///< By texture unit; the vertex stage's come first.
  std::uint32_t vertex_textures = 0;
  /// Varying vectors, packed in this order.
  std::uint32_t smooth_varyings = 0, linear_varyings = 0, flat_varyings = 0;
  bool can_discard = false;
  bool writes_depth = false;
  bool reads_coord = false;
  bool reads_derivatives = false;  ///< Itself, and not only to choose a mipmap level.
  std::vector<SourceLocation> loops;
  SourceLocation first_discard;
  /// The fragment stage's operations and texture samples as written: a loop's body counts once.
  std::uint32_t instructions = 0, texture_samples = 0;

  std::uint32_t varyings() const { return smooth_varyings + linear_varyings + flat_varyings; }
  /// Whether either stage reads the uniform or texture.
  bool uses(std::string_view name) const;
};

}  // namespace impasto
