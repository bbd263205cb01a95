#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "render_state.h"
#include "state_names.h"

namespace impasto {
namespace {

constexpr std::array<std::string_view, 11> kCommands = {
    "Cull",        "ZTest", "ZWrite",  "ZClip",   "Offset",      "ColorMask",
    "AlphaToMask", "Blend", "BlendOp", "Stencil", "Conservative"};

constexpr std::array<std::string_view, 15> kStencilKeys = {
    "Ref",       "ReadMask", "WriteMask", "Comp",      "Fail",
    "ZFail",     "Pass",     "CompFront", "FailFront", "ZFailFront",
    "PassFront", "CompBack", "FailBack",  "ZFailBack", "PassBack"};

// The spellings of Unity's C# enums, and others that its parser takes.
std::string_view usual_spelling(std::string_view word, Names names) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kOthers = {
      {{"True", "On"},
       {"False", "Off"},
       {"None", "Off"},
       {"Off", "Always"},
       {"On", "LEqual"},
       {"LessEqual", "LEqual"},
       {"GreaterEqual", "GEqual"},
       {"Subtract", "Sub"},
       {"ReverseSubtract", "RevSub"},
       {"LogicalEquivalence", "LogicalEquiv"},
       {"IncrementSaturate", "IncrSat"},
       {"DecrementSaturate", "DecrSat"},
       {"IncrementWrap", "IncrWrap"},
       {"DecrementWrap", "DecrWrap"}}};
  for (const auto& [other, usual] : kOthers) {
    if (same_letters(word, other) && find_name(names, usual)) return usual;
  }
  return word;
}

class StateParser {
 public:
  StateParser(Lexer& lexer, StateBlock& state) : lexer_(lexer), state_(state) {}

  void parse(const Token& command) {
    if (command.is("Cull")) state_[StateKey::Cull] = choice(kCullNames, "cull mode");
    if (command.is("ZTest")) state_[StateKey::ZTest] = choice(kCompareNames, "comparison");
    if (command.is("ZWrite")) state_[StateKey::ZWrite] = choice(kSwitchNames, "switch");
    if (command.is("ZClip")) state_[StateKey::ZClip] = choice(kSwitchNames, "switch");
    if (command.is("AlphaToMask")) state_[StateKey::AlphaToMask] = choice(kSwitchNames, "switch");
    if (command.is("Conservative")) state_[StateKey::Conservative] = choice(kSwitchNames, "switch");
    if (command.is("Offset")) parse_offset();
    if (command.is("ColorMask")) parse_color_mask();
    if (command.is("Blend")) parse_blend(command);
    if (command.is("BlendOp")) parse_blend_op();
    if (command.is("Stencil")) parse_stencil();
  }

 private:
  bool number_is_next() const { return parse_number(lexer_.peek().text).has_value(); }

  StateValue choice(Names names, const std::string& what) {
    if (lexer_.peek().is("[") || number_is_next()) return parse_number_or_property(lexer_);
    const Token word = lexer_.expect(Token::Kind::Word, "a " + what);
    const std::optional<std::size_t> found = find_name(names, usual_spelling(word.text, names));
    if (!found) {
      std::string rule = what;
      std::ranges::replace(rule, ' ', '-');
      fail(word.where, fmt::format("unknown {} {}", what, word.describe()), rule,
           suggest(word.text, names));
    }
    return {static_cast<float>(*found), {}, word.where};
  }

  // No pass has a second render target, so state for one is only noted, to be warned of.
  StateBlock& block_for_target() {
    if (!number_is_next()) return state_;
    const StateValue target = parse_number_or_property(lexer_);
    if (target.number == 0) return state_;
    state_.try_emplace(StateKey::OtherTarget, target);
    return other_targets_;
  }

  void parse_offset() {
    state_[StateKey::OffsetFactor] = parse_number_or_property(lexer_);
    lexer_.expect(",");
    state_[StateKey::OffsetUnits] = parse_number_or_property(lexer_);
  }

  void parse_color_mask() {
    StateValue mask{0, {}, lexer_.peek().where};
    if (lexer_.peek().is("[") || number_is_next()) {
      mask = parse_number_or_property(lexer_);
    } else if (!lexer_.accept("Off")) {
      const Token word = lexer_.expect(Token::Kind::Word, "channels");
      unsigned bits = 0;
      for (const char letter : lower(word.text)) {
        const std::size_t bit = std::string_view("abgr").find(letter);
        if (bit == std::string_view::npos) {
          fail(word.where, fmt::format("unknown colour mask {}", word.describe()), "color-mask",
               "use any of the letters R, G, B and A, or 0");
        }
        bits |= 1U << bit;
      }
      mask.number = static_cast<float>(bits);
    }
    block_for_target()[StateKey::ColorMask] = mask;
  }

  void parse_blend(const Token& command) {
    StateBlock& block = block_for_target();
    const bool off = lexer_.accept("Off");
    block[StateKey::Blend] = {off ? 0.0F : 1.0F, {}, command.where};
    if (off) return;
    block[StateKey::SrcAlpha] = block[StateKey::SrcColor] = choice(kFactorNames, "blend factor");
    block[StateKey::DstAlpha] = block[StateKey::DstColor] = choice(kFactorNames, "blend factor");
    if (!lexer_.accept(",")) return;
    block[StateKey::SrcAlpha] = choice(kFactorNames, "blend factor");
    block[StateKey::DstAlpha] = choice(kFactorNames, "blend factor");
  }

  void parse_blend_op() {
    StateBlock& block = block_for_target();
    block[StateKey::AlphaOp] = block[StateKey::ColorOp] = choice(kBlendOpNames, "blend operation");
    if (lexer_.accept(",")) block[StateKey::AlphaOp] = choice(kBlendOpNames, "blend operation");
  }

  void parse_stencil() {
    const Token opener = lexer_.expect("{");
    state_.try_emplace(StateKey::Ref,
                       StateValue{0, {}, opener.where});  // Marks the command as given.
    while (lexer_.inside(opener)) {
      const Token word = lexer_.next();
      const std::optional<std::size_t> found = find_name(kStencilKeys, word.text);
      if (!found) {
        fail(word.where, fmt::format("unknown stencil setting {}", word.describe()), "stencil",
             suggest(word.text, kStencilKeys));
      }
      const auto key = static_cast<StateKey>(static_cast<std::size_t>(StateKey::Ref) + *found);
      state_[key] = key < StateKey::Comp ? parse_number_or_property(lexer_)
                    : kStencilKeys.at(*found).starts_with("Comp")
                        ? choice(kCompareNames, "comparison")
                        : choice(kStencilOpNames, "stencil operation");
    }
  }

  Lexer& lexer_;
  StateBlock& state_;
  StateBlock other_targets_;
};

}  // namespace

Names state_commands() { return kCommands; }

StateValue parse_number_or_property(Lexer& lexer) {
  const Token first = lexer.peek();
  if (!lexer.accept("[")) return {lexer.number(), {}, first.where};
  StateValue value{0, lexer.expect(Token::Kind::Word, "a property's name").text, first.where};
  lexer.expect("]");
  return value;
}

bool parse_state_command(const Token& command, Lexer& lexer, StateBlock& state) {
  if (command.kind != Token::Kind::Word || !find_name(kCommands, command.text)) return false;
  StateParser(lexer, state).parse(command);
  return true;
}

void inherit_state(const StateBlock& outer, StateBlock& inner) {
  const bool has_stencil = inner.contains(StateKey::Ref);
  for (const auto& entry : outer) {
    if (entry.first < StateKey::Ref || !has_stencil) inner.insert(entry);
  }
}

std::optional<float> enum_value(std::string_view enum_name, std::string_view value_name) {
  const std::array<std::pair<std::string_view, Names>, 5> enums = {
      {{"BlendMode", kFactorNames},
       {"BlendOp", kBlendOpNames},
       {"CompareFunction", kCompareNames},
       {"StencilOp", kStencilOpNames},
       {"CullMode", kCullNames}}};
  for (const auto& [name, names] : enums) {
    if (!enum_name.ends_with(name)) continue;
    if (const auto found = find_name(names, usual_spelling(value_name, names)))
      return static_cast<float>(*found);
  }
  return {};
}

}  // namespace impasto
