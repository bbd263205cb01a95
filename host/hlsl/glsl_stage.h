// One stage of a program as GLSL, with what the GLSL cannot say of its inputs and outputs.
#pragma once

#include "compiled.h"
#include "types.h"

namespace impasto::hlsl {

/// An input or an output: a scalar or a vector, or the array of a patch's factors.
struct StageVariable {
  std::string name;         ///< The user's, such as "i.uv".
  std::string semantic;     ///< In upper case, without its number; else the member's name.
  std::uint32_t index = 0;  ///< The semantic's number.
  Interpolation interpolation = Interpolation::Smooth;
  std::uint32_t corners =
      0;  ///< If not 0, it is an array with a value for each corner or control point.
};

struct StageTexture {
  std::string texture,
      sampler;  ///< The user's names. They are equal for a `sampler2D` or the like.
  std::vector<Scalar> buffer_element;  ///< As in `TextureSlot`.
};

struct GlslStage {
  /// GLSL 4.50 for Vulkan. A hull or domain stage is a vertex shader, since it is only ever run as
  /// a function.
  std::string text;
  std::vector<SourceLocation> lines;  ///< Where each line number of `text` came from.
  // These three are by their names in `text`.
  std::map<std::string, StageVariable> variables;
  std::map<std::string, std::string> uniforms;
  std::map<std::string, StageTexture> textures;

  const SourceLocation& origin_of(std::size_t line) const {
    return lines[line < lines.size() ? line : 0];
  }
};

struct GlslProgram {
  std::map<ShaderStage, GlslStage> stages;
  /// What the attributes of the hull and geometry functions declare. Their stages are left empty.
  std::optional<Tessellation> tessellation;
  std::optional<Geometry> geometry;
};

/// Only what the entry points reach is written. Throws `Error`.
GlslProgram translate_to_glsl(const HlslSource& source);

}  // namespace impasto::hlsl
