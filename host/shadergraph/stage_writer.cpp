#include "stage_writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "hlsl_source.h"
#include "impasto/limits.h"
#include "os_paths.h"
#include "text.h"

namespace impasto::shadergraph {
namespace {

std::string_view take_name(std::string_view& text, bool with_dots = false) {
  const auto end =
      std::ranges::find_if_not(text, [&](char c) { return is_word(c) || (with_dots && c == '.'); });
  const std::string_view name(text.begin(), end);
  text.remove_prefix(name.size());
  return name;
}

// Removes `{a;b}` from the start of the text, and returns its parts.
std::vector<std::string_view> take_choices(std::string_view& text) {
  std::vector<std::string_view> choices;
  std::size_t start = 1, at = 0;
  for (int depth = 0; at == 0 || depth > 0; ++at) {
    depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
    if (depth > 1 || (depth == 1 && text[at] != ';')) continue;
    choices.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  text.remove_prefix(at);
  return choices;
}

// What the mesh gives a slot of that class, if it gives any.
std::optional<std::string> mesh_input(const Slot& slot) {
  const int space = slot["m_Space"].integer();
  const auto is = [&](const char* name) { return slot.type == std::string(name) + "MaterialSlot"; };
  if (is("UV")) return fmt::format("IN.uv{}.xy", std::clamp(slot["m_Channel"].integer(), 0, 3));
  if (is("Position")) return fmt::format("sg_Position(IN, {})", space);
  if (is("ViewDirection")) return fmt::format("normalize(sg_ViewVector(IN, {}))", space);
  if (is("ScreenPosition"))
    return fmt::format("sg_ScreenPosition(IN, {})", slot["m_ScreenSpaceType"].integer());
  if (is("VertexColor")) return "IN.color";
  for (int axis = 0; const char* name : {"Tangent", "Bitangent", "Normal"}) {
    if (is(name)) return fmt::format("sg_Axis(IN, {}, {})", axis, space);
    ++axis;
  }
  return {};
}

}  // namespace

std::string StageWriter::write(const Node& node, const Slot& input, int size, bool decides_counts) {
  decides_counts_ = decides_counts;
  return this->input(root_, node, input, ValueType{Kind::Vector, size}).text;
}

const Slot& StageWriter::slot_named(const Node& node, std::string_view name) {
  const Slot* slot = node.slot(name);
  if (slot == nullptr) fail_at(node, fmt::format("it lacks its slot '{}'", name));
  return *slot;
}

Value StageWriter::output(Scope& scope, const Node& node, const Slot& slot) {
  const std::pair key(&node, slot.id);
  if (const auto known = scope.outputs.find(key); known != scope.outputs.end())
    return known->second;
  if (!scope.open.insert(key).second) fail_at(node, "the edges lead round in a circle through it");
  if (++depth_ > limits::kMaxGraphDepth)
    fail_at(node, fmt::format("it ends a chain of more nodes than the limit of {}",
                              limits::kMaxGraphDepth));
  if (++visits_ > limits::kMaxGraphOutputs)
    fail_at(node, fmt::format("with its sub-graphs, the graph is over the limit of {} outputs",
                              limits::kMaxGraphOutputs));
  std::optional<Value> value = special(scope, node, slot);
  if (!value) {
    const NodeRule* rule = find_rule(node.type);
    value = rule != nullptr ? by_rule(scope, node, slot, *rule)
                            : unknown(scope, node, slot,
                                      fmt::format("its kind, {}, is not supported", node.type));
  }
  --depth_;
  scope.open.erase(key);
  return scope.outputs[key] = *value;
}

Value StageWriter::input(Scope& scope, const Node& node, const Slot& slot,
                         std::optional<ValueType> type) {
  if (!slot.source) {
    const std::optional<ValueType> own = type_of(slot);
    if (!own)
      fail_at(node, fmt::format("its slot '{}' is of a kind that is not supported", slot.name),
              ErrorKind::Unsupported);
    const ValueType wanted =
        type.value_or(ValueType{own->kind, std::max(own->size, own->kind == Kind::Matrix ? 4 : 1)});
    const Value value = unconnected(node, slot, own->size == 0 ? wanted : *own);
    return converted(value, type.value_or(value.type)).value_or(value);
  }
  const Node& source = scope.graph->nodes[slot.source->node];
  Value value = output(scope, source, *source.slot(slot.source->slot));
  if (!type) return value;
  std::optional<Value> result = converted(value, *type);
  if (!result) {
    fail_at(node, fmt::format("its slot '{}' takes a {}, and the node '{}' gives a {}", slot.name,
                              type->name(), source.name, value.type.name()));
  }
  return *std::move(result);
}

Value StageWriter::unconnected(const Node& node, const Slot& slot, ValueType type) {
  if (type.kind == Kind::Sampler) return {"", type};
  if (type.is_texture()) {
    const std::string guid = texture_guid(slot[type.kind == Kind::Cube    ? "m_Cubemap"
                                               : type.kind == Kind::Array ? "m_TextureArray"
                                                                          : "m_Texture"]);
    return context_.declarations.texture(type.kind, guid, slot["m_DefaultType"], node.where);
  }
  if (std::optional<std::string> text = mesh_input(slot)) return {*std::move(text), type};
  const std::string value = literal(slot["m_Value"], type);
  return {slot.type.starts_with("Color") ? fmt::format("sg_FromSrgb({})", value) : value, type};
}

ValueType StageWriter::resolved_type(Scope& scope, const Node& node, const Slot& slot) {
  const std::optional<ValueType> own = type_of(slot);
  if (!own)
    fail_at(node, fmt::format("its slot '{}' is of a kind that is not supported", slot.name),
            ErrorKind::Unsupported);
  if (own->size != 0) return *own;
  int size = 0;
  for (const Slot& other : node.slots) {
    if (!other.source || type_of(other).value_or(ValueType{}).size != 0) continue;
    const int given = input(scope, node, other, {}).type.size;
    if (given > 1) size = size == 0 ? given : std::min(size, given);
  }
  return {own->kind, size != 0 ? size : own->kind == Kind::Matrix ? 2 : 1};
}

Value StageWriter::slot_value(Scope& scope, const Node& node, const Slot& slot) {
  return slot.is_output ? output(scope, node, slot)
                        : input(scope, node, slot, resolved_type(scope, node, slot));
}

void StageWriter::add_line(const Node& node, const std::string& statement) {
  code_ += line_directive(node.where) + statement + '\n';
  if (context_.nodes.empty() || context_.nodes.back().where != node.where)
    context_.nodes.push_back({node.where, node.name});
}

Value StageWriter::hold(const Node& node, ValueType type, const std::string& expression) {
  Value value{fmt::format("sg{}", ++variables_), type};
  add_line(node, fmt::format("{0} {1} = ({0})({2});", type.name(), value.text, expression));
  return value;
}

Value StageWriter::unknown(Scope& scope, const Node& node, const Slot& slot,
                           const std::string& cause) {
  const ValueType type = resolved_type(scope, node, slot);
  if (decides_counts_ || !type.is_number())
    fail_at(node, cause + (decides_counts_ ? ", and it decides alpha or position" : ""),
            ErrorKind::Unsupported);
  context_.approximate.insert(fmt::format("the node '{}' of {} gives grey: {}", node.name,
                                          utf8(scope.graph->file.filename()), cause));
  return hold(node, type, "0.5");
}

Value StageWriter::by_rule(Scope& scope, const Node& node, const Slot& slot, const NodeRule& rule) {
  const std::string_view formula = formula_for(rule, slot.name);
  if (formula.empty())
    return unknown(scope, node, slot, fmt::format("its output '{}' is not supported", slot.name));
  if (decides_counts_ && !rule.inexact.empty() &&
      (rule.inexact_key.empty() || node[std::string(rule.inexact_key)].integer(1) == 1)) {
    context_.approximate.insert(fmt::format("the node '{}' of {} decides alpha or position, and {}",
                                            node.name, utf8(scope.graph->file.filename()),
                                            rule.inexact));
  }
  const ValueType type = resolved_type(scope, node, slot);
  if (type.kind > Kind::Matrix)
    fail_at(node, fmt::format("its output '{}' is of the wrong kind", slot.name));
  return hold(node, type, expand(scope, node, formula));
}

// Removes `#key` or `#key{a;b}` from the start of the formula, and returns what it stands for.
std::string StageWriter::option(Scope& scope, const Node& node, std::string_view& formula) {
  const std::string_view path = take_name(formula, true);
  Datum value = node.fields;
  for (std::string_view rest = path; !rest.empty(); rest.remove_prefix(rest.empty() ? 0 : 1))
    value = value[std::string(take_name(rest))];
  if (!formula.starts_with('{')) {
    if (value["x"] || value["r"]) return literal(value.vector(), 4);
    return fmt::format("({})", value.number());
  }
  const std::vector<std::string_view> choices = take_choices(formula);
  const int number = value.integer(value.flag() ? 1 : 0);
  // A later version of a node is taken to keep the newest meaning.
  const int chosen =
      path == "m_SGVersion" ? std::min<int>(number, std::ssize(choices) - 1) : number;
  if (chosen < 0 || chosen >= std::ssize(choices))
    fail_at(node,
            fmt::format("its setting {} has the value {}, which is not supported", path, number),
            ErrorKind::Unsupported);
  return expand(scope, node, choices[chosen]);
}

std::string StageWriter::expand(Scope& scope, const Node& node, std::string_view formula) {
  std::string text;
  while (!formula.empty()) {
    const char mark = formula[0];
    formula.remove_prefix(1);
    if (mark == '#') {
      text += option(scope, node, formula);
    } else if (mark == '$') {
      const std::string_view name = take_name(formula);
      const std::string_view otherwise = formula.starts_with('{') ? take_choices(formula)[0] : "";
      text += node.slot(name) == nullptr && !otherwise.empty()
                  ? std::string(otherwise)
                  : slot_value(scope, node, slot_named(node, name)).text;
    } else if (mark == '@') {
      const std::string texture =
          slot_value(scope, node, slot_named(node, take_name(formula))).text;
      const auto own = std::ranges::find_if(
          node.slots, [](const Slot& slot) { return type_of(slot) == ValueType{Kind::Sampler}; });
      const std::string sampler = own != node.slots.end() ? slot_value(scope, node, *own).text : "";
      text += sampler.empty() ? "sampler" + texture : sampler;
    } else {
      text += mark;
    }
  }
  return text;
}

}  // namespace impasto::shadergraph
