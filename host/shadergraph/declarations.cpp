#include "declarations.h"

#include <fmt/format.h>

#include <algorithm>

#include "text.h"

namespace impasto::shadergraph {
namespace {

// The user's text, with nothing that could end a string or a line.
std::string label_of(const Input& input) {
  std::string label = input["m_Name"].text();
  std::erase_if(label, [](char c) { return c == '"' || c == '\\' || (c >= 0 && c < ' '); });
  return label;
}

std::string texture_property(Kind kind, const Datum& fallback) {
  constexpr std::array kTypes = {"2D", "2DArray", "3D", "Cube"};
  constexpr std::array kFallbacks = {"white", "black", "grey", "bump", "lineargrey", "red"};
  return fmt::format(
      R"({}) = "{}" {{}})",
      kTypes.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::Flat)),
      kind == Kind::Cube ? "" : kFallbacks.at(std::clamp(fallback.integer(), 0, 5)));
}

std::string vector_property(const char* type, const glm::vec4& v) {
  return fmt::format("{}) = ({}, {}, {}, {})", type, v.x, v.y, v.z, v.w);
}

std::string entry_name(const Datum& entry) {
  std::string name = entry["referenceName"].text();
  std::ranges::replace_if(
      name, [](char c) { return !is_word(c); }, '_');
  return name;
}

}  // namespace

std::string keyword_of(const Input& keyword, const Datum& entry) {
  return keyword.reference + "_" + entry_name(entry);
}

Declarations::Declarations(const Graph& graph) {
  for (const Input& input : graph.inputs) {
    if (input.type != "ShaderKeyword") {
      add_property(input);
      continue;
    }
    add_keyword(input);
    if (!input["m_GeneratePropertyBlock"].flag(true)) continue;
    std::vector<std::string> entries;
    for (const Datum& entry : input["m_Entries"].items()) entries.push_back(entry_name(entry));
    const std::string& name = input.reference;
    // A switch called _FOO_ON is set by the property _FOO.
    const std::string start =
        input["m_KeywordType"].flag()
            ? fmt::format("[KeywordEnum({})] {}", fmt::join(entries, ", "), name)
            : fmt::format("[Toggle({})] {}", name,
                          name.ends_with("_ON") && name.size() > 3 ? name.substr(0, name.size() - 3)
                                                                   : name);
    properties_ += fmt::format("{} (\"{}\", Float) = {}\n", start, label_of(input),
                               input["m_Value"].integer());
  }
}

void Declarations::add_property(const Input& input) {
  const std::optional<ValueType> type = type_of(input);
  if (type && type->kind == Kind::Sampler) sampler(input["m_Value"]);
  if (!type || type->kind == Kind::Gradient || type->kind == Kind::Sampler ||
      !known_.insert("property " + input.reference).second)
    return;
  const Datum value = input["m_Value"];
  // One that is not exposed is a global, which a script sets, unless its declaration says
  // otherwise.
  const bool is_global =
      !input["m_GeneratePropertyBlock"].flag(true) &&
      !(input["overrideHLSLDeclaration"].flag() && input["hlslDeclarationOverride"].integer() >= 2);
  if (type->is_texture()) {
    add_texture(input.reference, type->kind, is_global ? "" : texture_guid(value), input.where);
  } else {
    add_code(input.reference,
             fmt::format("{} {};\n", type->kind == Kind::Boolean ? "float" : type->name(),
                         input.reference));
  }
  // Unity gives `_MainTex` to a sprite's or a graphic's shader, exposed or not.
  if ((is_global && input.reference != "_MainTex") || type->kind == Kind::Matrix) return;
  const bool is_color = input.type.starts_with("Color");
  const glm::vec4 range = input["m_RangeValues"].vector();
  const int form = input["m_FloatType"].integer();
  const std::string rest =
      type->is_texture() ? texture_property(type->kind, input["m_DefaultType"])
      : type->size > 1   ? vector_property(is_color ? "Color" : "Vector", value.vector())
      : form == 1        ? fmt::format("Range({}, {})) = {}", range.x, range.y, value.number())
                         : fmt::format("{}) = {}", form == 2 ? "Int" : "Float", value.number());
  const char* drawer = is_color && input["m_ColorMode"].flag() ? "[HDR] "
                       : type->kind == Kind::Boolean           ? "[ToggleUI] "
                                                               : "";
  properties_ += fmt::format("{}{} (\"{}\", {}\n", drawer, input.reference, label_of(input), rest);
}

void Declarations::add_texture(const std::string& name, Kind kind, const std::string& guid,
                               const SourceLocation& where) {
  add_code(name, fmt::format("{0} {1}; SamplerState sampler{1};\n", ValueType{kind}.name(), name));
  // The graph may have either of these as a property too.
  for (const char* suffix : {"_TexelSize", "_ST"})
    add_code(name + suffix, fmt::format("float4 {}{};\n", name, suffix));
  if (!guid.empty()) default_textures_[name] = {lower(guid), where};
}

std::optional<Value> Declarations::property(const Input& input) {
  const std::optional<ValueType> type = type_of(input);
  if (!type) return {};
  if (type->kind == Kind::Sampler) return sampler(input["m_Value"]);
  if (type->kind == Kind::Gradient) return Value{literal(input["m_Value"], *type), *type};
  return Value{
      type->kind == Kind::Boolean ? fmt::format("({} != 0)", input.reference) : input.reference,
      *type};
}

void Declarations::add_keyword(const Input& keyword) {
  enum Definition : std::uint8_t { kFeature, kMultiCompile, kPredefined };
  const int definition = keyword["m_KeywordDefinition"].integer();
  if (definition == kPredefined) return;
  std::string choices = keyword["m_KeywordType"].flag() ? "" : " _ " + keyword.reference;
  if (choices.empty()) {
    for (const Datum& entry : keyword["m_Entries"].items())
      choices += " " + keyword_of(keyword, entry);
  }
  add_code("keyword " + keyword.reference,
           fmt::format("#pragma {}{}\n",
                       definition == kMultiCompile ? "multi_compile" : "shader_feature", choices));
}

Value Declarations::texture(Kind kind, const std::string& guid, const Datum& fallback,
                            const SourceLocation& where) {
  std::string name =
      fmt::format("_{}_{}_{}", ValueType{kind}.name(), guid, std::clamp(fallback.integer(), 0, 5));
  std::erase_if(name, [](char c) { return !is_word(c); });
  if (!known_.contains(name)) {
    add_texture(name, kind, guid, where);
    properties_ +=
        fmt::format("[HideInInspector] {} (\"\", {}\n", name, texture_property(kind, fallback));
  }
  return {name, {kind}};
}

Value Declarations::sampler(const Datum& fields) {
  const std::string name = sampler_name(fields);
  // Ahead of all other code, since a custom function may use it by name.
  if (known_.insert(name).second) code_.insert(0, fmt::format("SamplerState {};\n", name));
  return {name, {Kind::Sampler}};
}

void Declarations::add_code(const std::string& key, const std::string& code) {
  if (known_.insert(key).second) code_ += code;
}

}  // namespace impasto::shadergraph
