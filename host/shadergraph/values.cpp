#include "values.h"

#include <fmt/format.h>

#include <algorithm>

namespace impasto::shadergraph {
namespace {

constexpr int kMostKeys = 8;

// A gradient keeps its colours and its alphas in the same keys, with times of their own.
std::string gradient_literal(const Datum& value) {
  constexpr float kLastTime = 65535;
  std::string colors, alphas;
  for (int i = 0; i < kMostKeys; ++i) {
    const glm::vec4 key = value[fmt::format("key{}", i)].vector();
    colors +=
        ", " +
        literal({key.r, key.g, key.b, value[fmt::format("ctime{}", i)].number() / kLastTime}, 4);
    alphas +=
        ", " + literal({key.a, value[fmt::format("atime{}", i)].number() / kLastTime, 0, 0}, 2);
  }
  return fmt::format("NewGradient({}, {}, {}{}{})", value["m_Mode"].integer(),
                     value["m_NumColorKeys"].integer(2), value["m_NumAlphaKeys"].integer(2), colors,
                     alphas);
}

}  // namespace

std::string ValueType::name() const {
  constexpr std::array kNames = {"float",          "bool",         "float",
                                 "Gradient",       "SamplerState", "Texture2D",
                                 "Texture2DArray", "Texture3D",    "TextureCube"};
  if (kind == Kind::Matrix) return fmt::format("float{0}x{0}", size);
  return kNames.at(static_cast<std::size_t>(kind)) +
         (kind == Kind::Vector && size > 1 ? std::to_string(size) : "");
}

std::optional<ValueType> type_of(const Saved& saved) {
  // By the start of the class's name. The first that matches counts.
  constexpr std::pair<std::string_view, ValueType> kTypes[] = {
      {"Vector1", {}},
      {"Vector2", {Kind::Vector, 2}},
      {"Vector3", {Kind::Vector, 3}},
      {"Vector4", {Kind::Vector, 4}},
      {"DynamicMatrix", {Kind::Matrix, 0}},
      {"Dynamic", {Kind::Vector, 0}},
      {"Boolean", {Kind::Boolean}},
      {"PropertyConnectionState", {Kind::Boolean}},
      {"ColorRGBM", {Kind::Vector, 3}},
      {"Color", {Kind::Vector, 4}},
      {"UV", {Kind::Vector, 2}},
      {"Normal", {Kind::Vector, 3}},
      {"Position", {Kind::Vector, 3}},
      {"Tangent", {Kind::Vector, 3}},
      {"Bitangent", {Kind::Vector, 3}},
      {"ViewDirection", {Kind::Vector, 3}},
      {"ScreenPosition", {Kind::Vector, 4}},
      {"VertexColor", {Kind::Vector, 4}},
      {"Matrix2", {Kind::Matrix, 2}},
      {"Matrix3", {Kind::Matrix, 3}},
      {"Matrix4", {Kind::Matrix, 4}},
      {"Gradient", {Kind::Gradient}},
      {"SamplerState", {Kind::Sampler}},
      {"Texture2DArray", {Kind::Array}},
      {"Texture3D", {Kind::Volume}},
      {"Texture", {Kind::Flat}},
      {"Cubemap", {Kind::Cube}}};
  for (const auto& [start, type] : kTypes) {
    if (saved.type.starts_with(start)) return type;
  }
  return {};
}

std::optional<Value> converted(const Value& value, ValueType to) {
  const ValueType from = value.type;
  if (from == to) return value;
  if (from.kind == Kind::Matrix && to.kind == Kind::Matrix && from.size > to.size)
    return Value{fmt::format("(({}){})", to.name(), value.text), to};
  if (!from.is_number() || !to.is_number()) return {};
  // A scalar spreads, and a wider vector is cut. A narrower one gets a z of 0 and a w of 1.
  if (from.size == 1 || from.size > to.size)
    return Value{fmt::format("(({}){})", to.name(), value.text), to};
  return Value{fmt::format("{}({}{}{})", to.name(), value.text, from.size == 2 ? ", 0" : "",
                           to.size == 4 ? ", 1" : ""),
               to};
}

std::string literal(const glm::vec4& value, int size) {
  std::vector<std::string> parts;
  parts.reserve(size);
  for (int i = 0; i < size; ++i) parts.push_back(fmt::format("{:#}", value[i]));
  return fmt::format("{}({})", ValueType{Kind::Vector, size}.name(), fmt::join(parts, ", "));
}

std::string literal(const Datum& value, ValueType type) {
  if (type.kind == Kind::Boolean) return value.flag() ? "true" : "false";
  if (type.kind == Kind::Gradient) return gradient_literal(value);
  if (type.kind != Kind::Matrix) return literal(value.vector(), type.size);
  std::vector<std::string> rows;
  for (int row = 0; row < type.size; ++row) {
    glm::vec4 numbers;
    for (int column = 0; column < 4; ++column)
      numbers[column] = value[fmt::format("e{}{}", row, column)].number(row == column ? 1 : 0);
    rows.push_back(literal(numbers, type.size));
  }
  return fmt::format("{}({})", type.name(), fmt::join(rows, ", "));
}

std::string sampler_name(const Datum& fields) {
  constexpr std::array kFilters = {"Linear", "Point", "Trilinear"};
  constexpr std::array kWraps = {"Repeat", "Clamp", "Mirror", "MirrorOnce"};
  return fmt::format("SamplerState_{}_{}",
                     kFilters.at(std::clamp(fields["m_filter"].integer(), 0, 2)),
                     kWraps.at(std::clamp(fields["m_wrap"].integer(), 0, 3)));
}

std::string texture_guid(const Datum& saved) {
  for (const auto& [outer, inner] : {std::pair{"m_SerializedTexture", "texture"},
                                     {"m_SerializedTexture", "textureArray"},
                                     {"m_SerializedCubemap", "cubemap"}}) {
    if (std::string guid = saved[outer].parsed()[inner]["guid"].text(); !guid.empty()) return guid;
  }
  return saved["m_Guid"].text();
}

}  // namespace impasto::shadergraph
