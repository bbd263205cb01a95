// A stage's variables as vectors of four floats: where each goes, and the GLSL that moves it.
#pragma once

#include <functional>

#include "interface.h"

namespace impasto {

/// A statement that gives `value` to the n-th vector of a variable, counting through matrices and
/// arrays. The suffix picks a lane or a corner.
std::string assign(const Variable& to, std::uint32_t n, std::string_view suffix,
                   std::string_view value);
/// The value as four components.
std::string widen(const std::string& value, std::uint32_t components,
                  Scalar scalar = Scalar::Float);

bool is_position(const Variable& variable, bool hlsl);

/// Fills in the stage's uniforms, and returns the text of `load_uniforms`.
std::string lay_out_uniforms(const Interface& interface, bool hlsl, const SourceLocation& where,
                             Stage& stage);

/// The vectors that travel from one stage to the next. It points to the inputs that it is given.
class Link {
 public:
  /// The GLSL for one of those vectors.
  using Place = std::function<std::string(std::uint32_t vector)>;

  /// Packs the inputs into further vectors, and returns how many.
  std::uint32_t add(const std::vector<const Variable*>& inputs);
  /// Adds vectors that the caller fills.
  void reserve(std::uint32_t vectors) { vectors_ += vectors; }
  std::uint32_t vectors() const { return vectors_; }

  /// Statements that fill every vector from the outputs whose semantics match. The rest is zero.
  std::string store(const std::vector<Variable>& outputs, std::string_view suffix,
                    const Place& place) const;
  std::string load(std::string_view suffix, const Place& place) const;

 private:
  /// One vector of an input.
  struct Varying {
    const Variable* input;
    std::uint32_t vector;
    std::uint32_t offset;  ///< In floats.
  };

  std::vector<Varying> varyings_;
  std::uint32_t vectors_ = 0;
};

}  // namespace impasto
