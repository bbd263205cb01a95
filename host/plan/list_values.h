// Gives lists of numbers the shapes of the arrays, matrices and buffers that a program declares.
#pragma once

#include "compiled.h"
#include "impasto/frame.h"
#include "impasto/scene.h"

namespace impasto {

/// The list as entries of `Bindings::values`. Nothing for a plain scalar or vector, which has its
/// value elsewhere. Throws `Error`, with the length that the shader wants, if the list has another.
std::vector<glm::dvec4> shaped_for(const UniformSlot& slot, const NumberList& list);

/// Values for those of the program's uniforms and buffers that `lists` name. Throws `Error`.
Bindings list_bindings(const NumberLists& lists, const Program& program);

}  // namespace impasto
