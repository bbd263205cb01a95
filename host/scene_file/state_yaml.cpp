#include "state_yaml.h"

#include <fmt/core.h>

#include "fail.h"
#include "impasto/limits.h"
#include "render_state.h"

namespace impasto {
namespace {

// The command's arguments as ShaderLab text. A `Stencil` map becomes a block in braces.
std::string arguments_of(const YamlValue& command) {
  if (!same_letters(command.name(), "Stencil")) {
    if (command.is_list() || command.is_map() || command.is_empty())
      command.fail_expecting("the command's arguments, as ShaderLab writes them");
    return command.text();
  }
  std::string settings;
  for (const YamlValue& entry : command.entries())
    settings += fmt::format("{} {} ", entry.name(), entry.text());
  return "{ " + settings + "}";
}

// Reads one command with the ShaderLab parser, and moves the locations of its values and errors to
// the command's place in the scene file.
void read_command(const YamlValue& command, StateBlock& block) {
  const std::string text = command.name() + ' ' + arguments_of(command);
  StateBlock own;
  try {
    Lexer lexer("", text);
    parse_state_command(lexer.next(), lexer, own);
    if (const Token rest = lexer.next(); rest.kind != Token::Kind::End)
      fail({}, fmt::format("'{}' has {} after its arguments", command.name(), rest.describe()),
           "value");
  } catch (const Error& error) {
    Diagnostic moved = error.diagnostic();
    moved.where = command.where();
    throw Error(error.kind(), moved);
  }
  for (auto& [key, value] : own) {
    value.where = command.where();
    block[key] = value;
  }
}

void read_state(const YamlValue& value, StateOverrides& states) {
  std::vector<std::string_view> keys{"pass"};
  for_each_overridable_state([&](const auto& entry) { keys.push_back(entry.command); });
  keys.push_back(BlendKind::kOpCommand);
  value.allow_keys(keys);
  std::optional<int> pass;
  StateBlock block;
  for (const YamlValue& entry : value.entries()) {
    if (same_letters(entry.name(), "pass")) {
      pass = entry.integer(0, limits::kMaxShaderParts);
    } else {
      read_command(entry, block);
    }
  }
  const auto no_property = [](const StateValue& given) -> float {
    fail(given.where,
         fmt::format("a material's state cannot name the property '{}'", given.property), "value");
  };
  // What would be a warning in a shader is an error in a scene file.
  Diagnostics complaints;
  const RenderState state = resolve_state(block, no_property, complaints);
  for (const Diagnostic& complaint : complaints)
    fail(complaint.where, complaint.message, complaint.rule, complaint.hint);
  StateOverride& own = states[pass];
  own.where = value.where();
  for_each_overridable_state([&](const auto& entry) {
    if (block.contains({entry.command})) own.*entry.override_member = state.*entry.member;
  });
  // Only an advanced operation blends without `Blend`.
  if (const auto op = value[BlendKind::kOpCommand]; op && !block.contains({"Blend"})) {
    if (!state.blend.enabled())
      fail(op->where(), "BlendOp has no effect without Blend", "blend-op-without-blend");
    own.blend = state.blend;
  }
}

// Each `write_command` sets `node[command]` to what `read_command` would read as the same value.

void write_command(const std::string& command, SwitchKind /*kind*/, bool on, YAML::Node& node) {
  node[command] = on ? "On" : "Off";
}

template <typename Enum>
void write_command(const std::string& command, const ChoiceKind<Enum>& kind, Enum value,
                   YAML::Node& node) {
  node[command] = std::string(kind.name(value));
}

void write_command(const std::string& command, ColorMaskKind /*kind*/, std::uint8_t mask,
                   YAML::Node& node) {
  node[command] = mask_letters(mask);
}

void write_command(const std::string& command, BlendKind /*kind*/, const BlendState& blend,
                   YAML::Node& node) {
  const std::string op_command(BlendKind::kOpCommand);
  const auto pair = [](const std::string& color, const std::string& alpha) {
    return color == alpha ? color : color + ", " + alpha;
  };
  const auto factors = [](const BlendEquation& e) {
    return fmt::format("{} {}", name_of(e.src), name_of(e.dst));
  };
  const std::string color_op(name_of(blend.color.op));
  if (is_advanced(blend.color.op)) {
    node[op_command] = color_op;
    return;
  }
  node[command] = blend.enabled() ? pair(factors(blend.color), factors(blend.alpha)) : "Off";
  if (blend.color.op != BlendOp::Add || blend.alpha.op != BlendOp::Add)
    node[op_command] = pair(color_op, std::string(name_of(blend.alpha.op)));
}

void write_command(const std::string& command, StencilKind /*kind*/, const StencilState& stencil,
                   YAML::Node& parent) {
  YAML::Node node;
  node.SetStyle(YAML::EmitterStyle::Flow);
  node["Ref"] = static_cast<int>(stencil.ref);
  if (stencil.read_mask != 255) node["ReadMask"] = static_cast<int>(stencil.read_mask);
  if (stencil.write_mask != 255) node["WriteMask"] = static_cast<int>(stencil.write_mask);
  const auto write_face = [&](const StencilFace& face, const std::string& side) {
    node["Comp" + side] = std::string(name_of(face.compare));
    for (const auto& [key, op] :
         {std::pair{"Pass", face.pass}, {"Fail", face.fail}, {"ZFail", face.depth_fail}}) {
      if (op != StencilOp::Keep) node[key + side] = std::string(name_of(op));
    }
  };
  write_face(stencil.front, stencil.front == stencil.back ? "" : "Front");
  if (stencil.front != stencil.back) write_face(stencil.back, "Back");
  parent[command] = node;
}

YAML::Node state_node(std::optional<int> pass, const StateOverride& state) {
  YAML::Node node(YAML::NodeType::Map);
  if (pass) node["pass"] = *pass;
  for_each_overridable_state([&](const auto& entry) {
    if (const auto& value = state.*entry.override_member)
      write_command(std::string(entry.command), entry.kind, *value, node);
  });
  return node;
}

}  // namespace

void read_states(const YamlValue& value, StateOverrides& states) {
  for (const YamlValue& item : value.is_list() ? value.items() : std::vector{value})
    read_state(item, states);
}

YAML::Node states_node(const StateOverrides& states) {
  YAML::Node list;
  for (const auto& [pass, state] : states) list.push_back(state_node(pass, state));
  return states.size() == 1 ? list[0] : list;
}

}  // namespace impasto
