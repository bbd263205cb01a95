// Reads ShaderLab's state commands into numbers and property names, by the kind of each state.
#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "render_state.h"

namespace impasto {
namespace {

constexpr std::array<std::string_view, 15> kStencilKeys = {
    "Ref",       "ReadMask", "WriteMask", "Comp",      "Fail",
    "ZFail",     "Pass",     "CompFront", "FailFront", "ZFailFront",
    "PassFront", "CompBack", "FailBack",  "ZFailBack", "PassBack"};

// Maps an alternative spelling, from Unity's C# enums or accepted by its parser, to the one in
// `names`. For example, `ZTest Off` means `ZTest Always`.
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
    command_at_ = command.where;
    for_each_state([&](const auto& entry) {
      if (command.is(entry.command)) parse(entry.command, entry.kind);
    });
    if (command.is(BlendKind::kOpCommand)) parse_blend_op();
    if (command.is(kConservative.command)) parse(kConservative.command, SwitchKind{});
  }

 private:
  bool number_is_next() const { return parse_number(lexer_.peek().text).has_value(); }

  template <typename Enum>
  StateValue choice(const ChoiceKind<Enum>& kind) {
    return choice(kind.names, std::string(kind.what));
  }

  // Reads one of the names, a number, or a `[_Property]`.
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

  // Reads an optional render target number, and returns the block to store the command in. Only
  // target 0 is drawn to, so state for any other is discarded, and `kOtherTarget` is set for a
  // warning.
  StateBlock& block_for_target() {
    if (!number_is_next()) return state_;
    const StateValue target = parse_number_or_property(lexer_);
    if (target.number == 0) return state_;
    state_.try_emplace(kOtherTarget, target);
    return other_targets_;
  }

  void parse(std::string_view command, SwitchKind /*kind*/) {
    state_[{command}] = choice(kSwitchNames, "switch");
  }

  template <typename Enum>
  void parse(std::string_view command, const ChoiceKind<Enum>& kind) {
    state_[{command}] = choice(kind);
  }

  void parse(std::string_view command, PairKind /*kind*/) {
    state_[{command}] = parse_number_or_property(lexer_);
    lexer_.expect(",");
    state_[{command, "Second"}] = parse_number_or_property(lexer_);
  }

  void parse(std::string_view command, ColorMaskKind /*kind*/) {
    StateValue mask{0, {}, lexer_.peek().where};
    if (lexer_.peek().is("[") || number_is_next()) {
      mask = parse_number_or_property(lexer_);
    } else if (!lexer_.accept("Off")) {
      const Token word = lexer_.expect(Token::Kind::Word, "channels");
      unsigned bits = 0;
      for (const char letter : lower(word.text)) {
        // Unity's mask has alpha in bit 0 and red in bit 3.
        const std::size_t bit = std::string_view("abgr").find(letter);
        if (bit == std::string_view::npos) {
          fail(word.where, fmt::format("unknown colour mask {}", word.describe()), "color-mask",
               "use any of the letters R, G, B and A, or 0");
        }
        bits |= 1U << bit;
      }
      mask.number = static_cast<float>(bits);
    }
    block_for_target()[{command}] = mask;
  }

  void parse(std::string_view command, BlendKind /*kind*/) {
    StateBlock& block = block_for_target();
    const bool off = lexer_.accept("Off");
    block[{command}] = {off ? 0.0F : 1.0F, {}, command_at_};
    if (off) return;
    block[{command, "SrcAlpha"}] = block[{command, "SrcColor"}] = choice(kBlendFactors);
    block[{command, "DstAlpha"}] = block[{command, "DstColor"}] = choice(kBlendFactors);
    if (!lexer_.accept(",")) return;
    block[{command, "SrcAlpha"}] = choice(kBlendFactors);
    block[{command, "DstAlpha"}] = choice(kBlendFactors);
  }

  void parse_blend_op() {
    constexpr StateKey kColor{BlendKind::kOpCommand}, kAlpha{BlendKind::kOpCommand, "Alpha"};
    StateBlock& block = block_for_target();
    block[kAlpha] = block[kColor] = choice(kBlendOpNames, "blend operation");
    if (lexer_.accept(",")) block[kAlpha] = choice(kBlendOpNames, "blend operation");
  }

  void parse(std::string_view command, StencilKind /*kind*/) {
    const Token opener = lexer_.expect("{");
    state_.try_emplace({command}, StateValue{0, {}, opener.where});  // Marks the command as given.
    while (lexer_.inside(opener)) {
      const Token word = lexer_.next();
      const std::optional<std::size_t> found = find_name(kStencilKeys, word.text);
      if (!found) {
        fail(word.where, fmt::format("unknown stencil setting {}", word.describe()), "stencil",
             suggest(word.text, kStencilKeys));
      }
      const std::string_view setting = kStencilKeys.at(*found);
      const bool is_byte = setting == "Ref" || setting.ends_with("Mask");
      state_[{command, setting}] = is_byte                       ? parse_number_or_property(lexer_)
                                   : setting.starts_with("Comp") ? choice(kComparisons)
                                                                 : choice(kStencilOps);
    }
  }

  Lexer& lexer_;
  StateBlock& state_;
  StateBlock other_targets_;  // Receives the discarded state of targets other than 0.
  SourceLocation command_at_;
};

}  // namespace

Names state_commands() {
  static const std::vector<std::string_view> kCommands = [] {
    std::vector commands{BlendKind::kOpCommand, kConservative.command};
    for_each_state([&](const auto& entry) { commands.push_back(entry.command); });
    return commands;
  }();
  return kCommands;
}

StateValue parse_number_or_property(Lexer& lexer) {
  const Token first = lexer.peek();
  if (!lexer.accept("[")) return {lexer.number(), {}, first.where};
  StateValue value{0, lexer.expect(Token::Kind::Word, "a property's name").text, first.where};
  lexer.expect("]");
  return value;
}

bool parse_state_command(const Token& command, Lexer& lexer, StateBlock& state) {
  if (command.kind != Token::Kind::Word || !find_name(state_commands(), command.text)) return false;
  StateParser(lexer, state).parse(command);
  return true;
}

void inherit_state(const StateBlock& outer, StateBlock& inner) {
  StateBlock inherited;
  for (const auto& [key, value] : outer) {
    if (!inner.contains({key.command})) inherited.emplace(key, value);
  }
  inner.merge(inherited);
}

StateSource source_of_state(const StateBlock& state, const SourceLocation& pass) {
  StateSource source{.pass = pass};
  for_each_state([&](const auto& entry) {
    if (entry.source_member == nullptr) return;
    SourceLocation& place = source.*entry.source_member = pass;
    // The last match wins, so a Stencil block is located by its Comp, or else by its Ref.
    for (const char* argument : {"", "Ref", "Comp"}) {
      if (const auto found = state.find({entry.command, argument}); found != state.end())
        place = found->second.where;
    }
  });
  return source;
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
