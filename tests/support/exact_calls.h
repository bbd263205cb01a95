// Turns an implicit conversion in a call of a built-in function into a compile error.
// GLSL allows `min(uvec4, int)`, but drivers differ in which overloads they find ambiguous.
#pragma once

#include <string>

namespace impasto::test {

// Declares an overload without a result for each list of arguments that needs a conversion.
std::string with_exact_calls(std::string glsl);

}  // namespace impasto::test
