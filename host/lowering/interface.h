// Reads a stage's inputs, outputs and uniforms, and turns them into plain private variables.
#pragma once

#include <string>
#include <vector>

#include "compiled.h"
#include "glsl_to_spirv.h"

namespace impasto {

/// A scalar, vector or matrix, or an array of one of those.
struct ValueType {
  Scalar scalar = Scalar::Float;
  std::uint32_t components = 1;
  std::uint32_t vectors = 1;
  std::uint32_t elements = 0;  ///< 0 when it is not an array.

  std::uint32_t total_vectors() const { return vectors * std::max(elements, 1U); }
};

using hlsl::Interpolation;

struct Variable {
  std::string glsl;  ///< How generated code names it. Users' names never appear there.
  std::string name;  ///< The user's name.
  ValueType type;
  std::string semantic;     ///< In upper case, without its number; a GLSL variable's name.
  std::uint32_t index = 0;  ///< The semantic's number.
  std::optional<spv::BuiltIn> builtin;
  Interpolation interpolation = Interpolation::Smooth;
  /// Not 0 for what a primitive or patch has one of at each corner. `glsl` then takes an index.
  std::uint32_t corners = 0;
  bool fetched = false;  ///< For a uniform array: `glsl` holds only the number of its first vector.
  std::vector<double> initial;  ///< For a uniform with an initializer.
};

struct Interface {
  std::vector<Variable> inputs, outputs, uniforms;
};

/// Afterwards the module is a function over global variables, and only textures keep their
/// names. `source` is what it was made from. Throws `Error` at `where` for resources that the
/// pipeline cannot supply.
Interface privatize(spirv::Module& module, const SpirvStage& source, ShaderStage stage,
                    const SourceLocation& where);

/// Whether a global of a privatized module holds uniforms, which all lanes of a quad share.
bool holds_uniforms(const spirv::Module& module, spirv::Id variable);

/// Whether a variable of a privatized module is one of its outputs, or a lane's copy of one.
bool holds_output(const spirv::Module& module, spirv::Id variable);

}  // namespace impasto
