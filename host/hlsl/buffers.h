// Read-only buffers: StructuredBuffer, Buffer and ByteAddressBuffer. Each is read as a texture with
// a word in each texel; see `TextureSlot::buffer_element`.
#pragma once

#include "compiled.h"
#include "typing.h"

namespace impasto::hlsl {

/// What each word of one of the buffer's elements is.
std::vector<Scalar> words_of_element(const Type& buffer);

/// A method of the buffer, or its element if `method` is empty. What cannot be supplied, such as a
/// writable buffer, is an error only where an entry point reaches it.
const Expr* use_buffer(Typing& typing, const Expr* buffer, std::string_view method,
                       const Operands& arguments, const Place& place);

}  // namespace impasto::hlsl
