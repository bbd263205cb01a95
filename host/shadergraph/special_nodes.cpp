// The nodes that no formula describes: those that name other things, or whose slots vary.
#include <fmt/format.h>

#include <algorithm>

#include "files.h"
#include "hlsl_source.h"
#include "os_paths.h"
#include "stage_writer.h"
#include "text.h"

namespace impasto::shadergraph {
namespace {

// The struct in which a custom function takes a texture or a sampler, unless it asks for a bare
// one.
std::string parameter_type(const Slot& slot, ValueType type, bool is_bare) {
  return type.kind >= Kind::Sampler && !is_bare && !slot["m_BareResource"].flag()
             ? "Unity" + type.name()
             : type.name();
}

// A `#line` before each line, so that an error anywhere in a node's text points at the node.
std::string lines_at(const Node& node, std::string_view text) {
  std::string code;
  for (bool continues = false; !text.empty();) {
    const std::string_view line = take_line(text);
    code += (continues ? "" : line_directive(node.where)) + std::string(line) + '\n';
    continues = trim(line).ends_with('\\');
  }
  return code;
}

std::string with_precision(std::string text) {
  constexpr std::string_view kMark = "$precision";
  for (std::size_t at = 0; (at = text.find(kMark, at)) != std::string::npos;)
    text.replace(at, kMark.size(), "float");
  return text;
}

}  // namespace

std::optional<Value> StageWriter::special(Scope& scope, const Node& node, const Slot& slot) {
  const std::string& type = node.type;
  if (type == "MultiplyNode") return multiply(scope, node);
  if (type == "PropertyNode") return property(scope, node, slot);
  if (type == "SubGraphNode") return sub_graph(scope, node, slot);
  if (type == "CustomFunctionNode") return custom_function(scope, node, slot);
  if (type == "KeywordNode") return keyword(scope, node, slot);
  if (type == "DropdownNode") return dropdown(scope, node, slot);
  if (type == "SwizzleNode") return swizzle(scope, node);
  if (type == "GradientNode") return gradient(node);
  if (type == "BranchOnInputConnectionNode") return branch_on_connection(scope, node, slot);
  if (type == "SamplerStateNode") return context_.declarations.sampler(node.fields);
  if (type == "RedirectNodeData") {
    const auto from = std::ranges::find(node.slots, false, &Slot::is_output);
    if (from == node.slots.end()) fail_at(node, "it lacks its input");
    return input(scope, node, *from, {});
  }
  if (const std::optional<ValueType> made = type_of(slot);
      made && made->is_texture() && type.ends_with("AssetNode")) {
    const std::string guid =
        texture_guid(node[made->kind == Kind::Cube ? "m_Cubemap" : "m_Texture"]);
    return context_.declarations.texture(made->kind, guid, {}, node.where);
  }
  if (type == "SplitTextureTransformNode") {
    Value texture = input(scope, node, slot_named(node, "In"), ValueType{Kind::Flat});
    if (slot.name == "TextureOnly") return texture;
    return hold(node, {Kind::Vector, 2},
                texture.text + (slot.name == "Tiling" ? "_ST.xy" : "_ST.zw"));
  }
  if (type == "CustomInterpolatorNode") {
    const auto block = context_.interpolators.find(node["customBlockNodeName"].text());
    if (block == context_.interpolators.end())
      fail_at(node, fmt::format("the vertex stage has no block '{}'",
                                node["customBlockNodeName"].text()));
    block->second |= decides_counts_;
    return hold(node, resolved_type(scope, node, slot),
                fmt::format("IN.custom[{}]", std::distance(context_.interpolators.begin(), block)));
  }
  return {};
}

Value StageWriter::multiply(Scope& scope, const Node& node) {
  const Slot &a = slot_named(node, "A"), &b = slot_named(node, "B");
  const ValueType left = input(scope, node, a, {}).type, right = input(scope, node, b, {}).type;
  if (left.kind != Kind::Matrix && right.kind != Kind::Matrix) {
    const ValueType type = resolved_type(scope, node, a);
    const Value first = input(scope, node, a, type), second = input(scope, node, b, type);
    return hold(node, type, fmt::format("{} * {}", first.text, second.text));
  }
  // A vector takes the size of the matrix, and the larger of two matrices is cut.
  const int size = std::min(left.kind == Kind::Matrix ? left.size : 4,
                            right.kind == Kind::Matrix ? right.size : 4);
  const auto sized = [&](ValueType type) {
    return ValueType{type.kind == Kind::Matrix ? Kind::Matrix : Kind::Vector, size};
  };
  const Value first = input(scope, node, a, sized(left)),
              second = input(scope, node, b, sized(right));
  return hold(node, left.kind == Kind::Matrix ? second.type : first.type,
              fmt::format("mul({}, {})", first.text, second.text));
}

Value StageWriter::swizzle(Scope& scope, const Node& node) {
  const Value given = slot_value(scope, node, slot_named(node, "In"));
  std::string mask = node["convertedMask"].text();
  if (mask.empty()) {  // Before Shader Graph 10 each output had a setting.
    for (int i = 0;
         const char* key : {"m_RedChannel", "m_GreenChannel", "m_BlueChannel", "m_AlphaChannel"})
      mask += "xyzw"[std::clamp(node[key].integer(i++), 0, 3)];
    mask.resize(given.type.size);
  }
  if (mask.size() > 4 || mask.find_first_not_of("xyzw") != std::string::npos)
    fail_at(node, fmt::format("its mask '{}' is not valid", mask));
  return hold(node, {Kind::Vector, static_cast<int>(mask.size())},
              fmt::format("sg_Padded({}).{}", given.text, mask));
}

Value StageWriter::gradient(const Node& node) {
  constexpr std::size_t kMostKeys = 8;
  std::string counts, keys;
  for (const auto& [list, size] :
       {std::pair{"m_SerializableColorKeys", 4}, {"m_SerializableAlphaKeys", 2}}) {
    std::vector<Datum> saved = node[list].items();
    counts += fmt::format(", {}", std::min(saved.size(), kMostKeys));
    saved.resize(kMostKeys);
    for (const Datum& key : saved) keys += ", " + literal(key.vector(), size);
  }
  return hold(
      node, {Kind::Gradient},
      fmt::format("NewGradient({}{}{})", node["m_SerializableMode"].integer(), counts, keys));
}

const Input& StageWriter::input_of(const Scope& scope, const Node& node, const char* key,
                                   const char* old_key) {
  const auto found =
      scope.graph->input_ids.find(node[key] ? node[key]["m_Id"].text() : node[old_key].text());
  if (found == scope.graph->input_ids.end())
    fail_at(node, "the graph lacks the property or keyword that it names");
  return scope.graph->inputs[found->second];
}

const Slot* StageWriter::argument_for(const Scope& scope, const Input& property) {
  const std::vector<Datum> guids = (*scope.call)["m_PropertyGuids"].items(),
                           ids = (*scope.call)["m_PropertyIds"].items();
  for (std::size_t i = 0; i < std::min(guids.size(), ids.size()); ++i) {
    const Slot* slot = scope.call->slot(ids[i].integer());
    if (guids[i].text() == property.guid && slot != nullptr && !slot->is_output) return slot;
  }
  // The oldest files have no list, and name each slot for its property.
  const Slot* named = scope.call->slot(property.reference);
  return named != nullptr && !named->is_output ? named : nullptr;
}

Value StageWriter::property(Scope& scope, const Node& node, const Slot& slot) {
  const Input& named = input_of(scope, node, "m_Property", "m_PropertyGuidSerialized");
  const std::optional<ValueType> type = type_of(named);
  if (!type)
    return unknown(scope, node, slot,
                   fmt::format("its property's kind, {}, is not supported", named.type));
  if (scope.call == nullptr) return context_.declarations.property(named).value();
  // A sub-graph's property is an argument.
  const Slot* argument = argument_for(scope, named);
  if (argument != nullptr && (argument->source || type->kind != Kind::Sampler))
    return input(*scope.parent, *scope.call, *argument, type);
  if (type->kind == Kind::Sampler) return context_.declarations.sampler(named["m_Value"]);
  if (type->is_texture())
    return context_.declarations.texture(type->kind, texture_guid(named["m_Value"]),
                                         named["m_DefaultType"], node.where);
  return {literal(named["m_Value"], *type), *type};
}

Value StageWriter::keyword(Scope& scope, const Node& node, const Slot& slot) {
  const Input& named = input_of(scope, node, "m_Keyword", "m_KeywordGuidSerialized");
  context_.declarations.add_keyword(named);
  // Each choice's keyword and value. The last is taken if no other keyword is on.
  std::vector<std::pair<std::string, std::string>> choices;
  const auto add = [&](const std::string& word, const Slot* from) {
    if (from == nullptr || from->is_output)
      fail_at(node, fmt::format("it lacks a slot for '{}'", word));
    choices.emplace_back(word, slot_value(scope, node, *from).text);
  };
  if (named["m_KeywordType"].flag()) {
    for (const Datum& entry : named["m_Entries"].items())
      add(keyword_of(named, entry), node.slot(entry["id"].integer()));
  } else {
    for (const char* name : {"On", "Off"}) add(named.reference, node.slot(name));
  }
  if (choices.empty()) fail_at(node, "its keyword has no entries");
  std::string expression;
  for (std::size_t i = 0; i + 1 < choices.size(); ++i)
    expression += fmt::format("\n#{} defined({})\n{}", i == 0 ? "if" : "elif", choices[i].first,
                              choices[i].second);
  return hold(node, resolved_type(scope, node, slot),
              expression.empty()
                  ? choices[0].second
                  : fmt::format("{}\n#else\n{}\n#endif\n", expression, choices.back().second));
}

Value StageWriter::dropdown(Scope& scope, const Node& node, const Slot& slot) {
  const Input& named = input_of(scope, node, "m_Dropdown", "");
  const std::vector<Datum> entries = named["m_Entries"].items();
  if (entries.empty()) fail_at(node, "its dropdown has no entries");
  Datum chosen =
      entries[std::clamp<std::ptrdiff_t>(named["m_Value"].integer(), 0, std::ssize(entries) - 1)];
  const Datum call = scope.call != nullptr ? scope.call->fields : Datum();
  const std::vector<Datum> names = call["m_Dropdowns"].items(),
                           choices = call["m_DropdownSelectedEntries"].items();
  for (std::size_t i = 0; i < std::min(names.size(), choices.size()); ++i) {
    for (const Datum& entry : entries) {
      if (names[i].text() == named.reference && entry["displayName"].text() == choices[i].text())
        chosen = entry;
    }
  }
  const Slot* from = node.slot(chosen["id"].integer());
  if (from == nullptr || from->is_output) fail_at(node, "it lacks the slot for its chosen entry");
  return input(scope, node, *from, resolved_type(scope, node, slot));
}

Value StageWriter::branch_on_connection(Scope& scope, const Node& node, const Slot& slot) {
  bool is_connected = false;
  if (const std::optional<SlotId>& source = slot_named(node, "Input").source;
      source && scope.call != nullptr) {
    const Slot* argument =
        argument_for(scope, input_of(scope, scope.graph->nodes[source->node], "m_Property", ""));
    is_connected = argument != nullptr && argument->source;
  }
  return input(scope, node, slot_named(node, is_connected ? "Connected" : "NotConnected"),
               resolved_type(scope, node, slot));
}

std::filesystem::path StageWriter::locate(const Scope& scope, const Node& node,
                                          const std::string& guid, const char* what) {
  const std::optional<std::filesystem::path> file = context_.locate(lower(guid), scope.graph->file);
  if (!file) {
    throw Error(ErrorKind::BadInput,
                {Severity::Error, node.where,
                 fmt::format("in the node '{}': no .meta file has the GUID '{}' of its {}",
                             node.name, guid, what),
                 "missing-guid",
                 "restore the asset with its .meta file; if it is in a package, open the project "
                 "in Unity once"});
  }
  return *file;
}

Value StageWriter::sub_graph(Scope& scope, const Node& node, const Slot& slot) {
  Scope*& inner = scope.calls[&node];
  if (inner == nullptr) {
    const std::filesystem::path file = locate(
        scope, node, node["m_SerializedSubGraph"].parsed()["subGraph"]["guid"].text(), "sub-graph");
    auto known = context_.sub_graphs.find(file);
    if (known == context_.sub_graphs.end())
      known = context_.sub_graphs.emplace(file, read_graph(file, node.where)).first;
    for (const Scope* outer = &scope; outer != nullptr; outer = outer->parent) {
      if (outer->graph == &known->second)
        fail_at(node, "its sub-graph leads round in a circle to itself");
    }
    inner = &scopes_.emplace_back(Scope{&known->second, &scope, &node});
    // A sub-graph may hold a keyword for no other reason than to give its user the variants.
    for (const Input& each : inner->graph->inputs) {
      if (each.type == "ShaderKeyword") context_.declarations.add_keyword(each);
    }
  }
  const std::vector<Node>& nodes = inner->graph->nodes;
  const auto end = std::ranges::find(nodes, "SubGraphOutputNode", &Node::type);
  const Slot* result = end != nodes.end() ? end->slot(slot.id) : nullptr;
  if (result == nullptr)
    fail_at(node, fmt::format("its sub-graph no longer has the output '{}'", slot.name));
  return input(*inner, *end, *result, resolved_type(*inner, *end, *result));
}

std::string StageWriter::declare_function(Scope& scope, const Node& node) {
  const std::string name(trim(node["m_FunctionName"].text()));
  if (name.empty() || !std::ranges::all_of(name, is_word))
    fail_at(node, fmt::format("'{}' cannot be a function's name", name));
  if (!node["m_SourceType"].flag()) {
    const std::filesystem::path file =
        locate(scope, node, node["m_FunctionSource"].text(), "HLSL file");
    const std::string path =
        utf8(std::filesystem::relative(file, scope.graph->file.parent_path() / "."));
    context_.declarations.add_code(
        "file " + utf8(file),
        fmt::format("{}#include_with_pragmas \"{}\"\n", line_directive(node.where), path));
    // A file may have only the function for the graph's precision, and both are floats here.
    const std::string text = read_text(file, node.where);
    return name + (text.find(name + "_float") == std::string::npos &&
                           text.find(name + "_half") != std::string::npos
                       ? "_half"
                       : "_float");
  }
  std::vector<std::string> parameters;
  for (const bool outputs : {false, true}) {
    for (const Slot& slot : node.slots) {
      if (slot.is_output != outputs) continue;
      parameters.push_back(fmt::format("{}{} {}", outputs ? "out " : "",
                                       parameter_type(slot, resolved_type(scope, node, slot),
                                                      node["m_SGVersion"].integer() == 0),
                                       slot.name));
    }
  }
  const std::string code = fmt::format("({}) {{\n{}\n}}", fmt::join(parameters, ", "),
                                       with_precision(node["m_FunctionBody"].text()));
  // Two nodes may give one name to different functions.
  const std::string unique = fmt::format(
      "{}_{}", name, context_.functions.try_emplace(code, context_.functions.size()).first->second);
  context_.declarations.add_code(unique, lines_at(node, "void " + unique + code));
  return unique;
}

Value StageWriter::custom_function(Scope& scope, const Node& node, const Slot& slot) {
  const std::string function = declare_function(scope, node);
  std::vector<std::string> arguments;
  for (const Slot& each : node.slots) {
    if (each.is_output) continue;
    Value value = slot_value(scope, node, each);
    if (value.type.kind == Kind::Sampler && value.text.empty())
      value = context_.declarations.sampler({});
    const std::string type = parameter_type(each, value.type, node["m_SGVersion"].integer() == 0);
    arguments.push_back(type == value.type.name() ? value.text
                                                  : fmt::format("sg_{}({})", type, value.text));
  }
  for (const Slot& each : node.slots) {
    if (!each.is_output) continue;
    const ValueType type = resolved_type(scope, node, each);
    if (type.kind > Kind::Gradient)
      fail_at(node, "a texture or a sampler as an output is not supported", ErrorKind::Unsupported);
    arguments.push_back((scope.outputs[{&node, each.id}] = hold(node, type, "0")).text);
  }
  add_line(node, fmt::format("{}({});", function, fmt::join(arguments, ", ")));
  return scope.outputs.at({&node, slot.id});
}

}  // namespace impasto::shadergraph
