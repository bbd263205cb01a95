// For passes that write a module's code anew, and need the types of its values.
#pragma once

#include <spirv_cross/GLSL.std.450.h>

#include <unordered_map>

#include "spirv_module.h"

namespace impasto::spirv {

class CodeWriter {
 public:
  explicit CodeWriter(Module& module);

 protected:
  /// Adds an instruction to the module's code, and returns its result.
  Id value(spv::Op op, Id type, Words operands);
  Id intrinsic(GLSLstd450 function, Id type, Words arguments);
  /// A value of this scalar or vector type, with `scalar` in every component.
  Id splat(Id scalar, Id type);

  Id type_of(Id id) const;
  /// Elements of an array, columns of a matrix or components of a vector; 1 for a scalar.
  std::uint32_t parts_of(Id type) const;
  /// The type of each of those.
  Id part_type(Id type) const;
  /// The scalar type itself, if the size is 1.
  Id vector_of(Id scalar_type, std::uint32_t size);

  Module& module_;

 private:
  std::unordered_map<Id, Id> types_;  ///< Of the values in the code.
};

}  // namespace impasto::spirv
