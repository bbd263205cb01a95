// The values that flow along a graph's edges, as HLSL expressions.
#pragma once

#include "graph.h"

namespace impasto::shadergraph {

enum class Kind : std::uint8_t {
  Vector,
  Boolean,
  Matrix,
  Gradient,
  Sampler,
  Flat,
  Array,
  Volume,
  Cube
};

struct ValueType {
  Kind kind = Kind::Vector;
  int size = 1;  ///< A vector's components or a matrix's rows; 0 for a slot that takes any.

  bool operator==(const ValueType&) const = default;
  bool is_texture() const { return kind >= Kind::Flat; }
  bool is_number() const { return kind <= Kind::Boolean; }
  /// As in HLSL. A texture is bare, and not one of Shader Graph's structs.
  std::string name() const;
};

struct Value {
  /// An expression that is cheap to repeat. For a texture or a sampler, a global's name; a sampler
  /// that is empty means the texture's own.
  std::string text;
  ValueType type;
};

/// The type of a slot or a property, from its class; nothing for one that Impasto lacks.
std::optional<ValueType> type_of(const Saved& saved);

/// Converts by Shader Graph's rules. Nothing if those do not allow it.
std::optional<Value> converted(const Value& value, ValueType to);

std::string literal(const glm::vec4& value, int size);
/// From the saved form of a vector, a matrix, a truth value or a gradient.
std::string literal(const Datum& value, ValueType type);

/// The inline sampler that `m_filter` and `m_wrap` describe.
std::string sampler_name(const Datum& fields);

/// The GUID in a saved reference to a texture; empty if there is none.
std::string texture_guid(const Datum& saved);

}  // namespace impasto::shadergraph
