// Each command is translated to HLSL as it is read, and becomes a macro that steers
// data/include/ImpastoFixedFunction.cginc.
#include "fixed_function.h"

#include <fmt/format.h>

#include <algorithm>

#include "fail.h"
#include "render_state.h"
#include "text.h"

namespace impasto {
namespace {

std::size_t index_among(const Token& word, std::initializer_list<std::string_view> names,
                        const char* what) {
  if (const auto found = find_name(names, word.text)) return *found;
  fail(word.where, fmt::format("unknown {} {}", what, word.describe()), "syntax",
       suggest(word.text, names));
}

// Translates the arguments of `combine`, such as `texture * primary double, one - texture`.
class Combiner {
 public:
  explicit Combiner(Lexer& lexer) {
    const auto ends = [](const Token& t) {
      return t.kind == Token::Kind::End || t.is("}") || t.is("constantColor") || t.is("matrix");
    };
    while (!ends(lexer.peek())) {
      // The lexer takes a sign for part of a word, as it is in a number.
      const Token word = lexer.next();
      for (std::string_view rest = word.text; !rest.empty();) {
        const std::size_t length =
            std::clamp<std::size_t>(rest.find_first_of("+-"), 1, rest.size());
        tokens_.push_back({word.kind, std::string(rest.substr(0, length)), word.where});
        rest.remove_prefix(length);
      }
    }
    tokens_.push_back(lexer.peek());
  }

  std::pair<std::string, std::string> color_and_alpha() {
    const std::string color = formula();
    const std::string alpha = accept(",") ? formula() : color;
    if (next_ + 1 < tokens_.size())
      index_among(tokens_[next_], {"double", "quad"}, "end of a combiner");
    return {color, alpha};
  }

 private:
  bool accept(std::string_view word) {
    const bool found = tokens_[next_].is(word);
    next_ += found ? 1 : 0;
    return found;
  }

  std::string operand() {
    constexpr std::array kSources = {"color", "constant", "primary", "texel"};
    const bool inverted = accept("one") && accept("-");
    const char* source = kSources.at(
        index_among(tokens_[next_], {"previous", "constant", "primary", "texture"}, "source"));
    ++next_;
    return fmt::format("({}{}{})", inverted ? "1 - " : "", source, accept("alpha") ? ".aaaa" : "");
  }

  std::string formula() {
    std::string value = operand();
    if (accept("lerp") && accept("(")) {
      const std::string weight = operand();
      accept(")");
      value = fmt::format("lerp({}, {}, {}.a)", operand(), value, weight);
    }
    for (;; value += operand()) {
      if (accept("*")) {
        value += " * ";
      } else if (accept("+")) {
        value += accept("-") ? " - 0.5 + " : " + ";
      } else if (accept("-")) {
        value += " - ";
      } else {
        return fmt::format("({}) * {}", value, accept("double") ? 2 : accept("quad") ? 4 : 1);
      }
    }
  }

  std::vector<Token> tokens_;  // The last is the one after the combiner, and is never taken.
  std::size_t next_ = 0;
};

class FixedFunctionParser {
 public:
  FixedFunctionParser(Lexer& lexer, FixedFunction& block) : lexer_(lexer), block_(block) {}

  bool parse(const Token& command) {
    if (command.is("Color")) {
      block_.macros["FIXED_COLOR"] = color();
    } else if (command.is("Lighting") || command.is("SeparateSpecular")) {
      block_.macros[command.is("Lighting") ? "LIGHTING" : "SEPARATE_SPECULAR"] =
          is_on() ? "1" : "0";
    } else if (command.is("ColorMaterial")) {
      block_.macros[lexer_.next().is("Emission") ? "VERTEX_EMISSION" : "VERTEX_DIFFUSE"] = "1";
    } else if (command.is("Material")) {
      parse_material();
    } else if (command.is("Fog")) {
      parse_fog();
    } else if (command.is("BindChannels")) {
      parse_channels();
    } else if (command.is("AlphaTest")) {
      parse_alpha_test();
    } else if (command.is("SetTexture")) {
      parse_stage();
    } else {
      return false;
    }
    return true;
  }

 private:
  // Whether a switch is on. One that names a property is taken to be.
  bool is_on() {
    if (lexer_.peek().is("[")) return parse_number_or_property(lexer_), true;
    const Token word = lexer_.next();
    return !word.is("Off") && !word.is("False");
  }

  // A number or a `[_Property]`, as an expression.
  std::string number() {
    const StateValue value = parse_number_or_property(lexer_);
    if (value.property.empty()) return fmt::format("float({})", value.number);
    block_.uniforms.emplace(value.property, "float4");
    return value.property + ".x";
  }

  // A `[_Property]`, or numbers in brackets of which each may be a property.
  std::string color() {
    if (!lexer_.accept("(")) {
      const std::string value = number();
      return value.ends_with(".x") ? value.substr(0, value.size() - 2) : value;
    }
    std::array<std::string, 4> parts{"0", "0", "0", "1"};
    for (std::size_t i = 0; i == 0 || (i < parts.size() && lexer_.accept(",")); ++i)
      parts.at(i) = number();
    lexer_.expect(")");
    return fmt::format("impasto_Decoded(float4({}))", fmt::join(parts, ", "));
  }

  std::size_t one_of(std::initializer_list<std::string_view> names, const char* what) {
    return index_among(lexer_.next(), names, what);
  }

  void parse_material() {
    constexpr std::array kMacros = {"DIFFUSE", "AMBIENT", "SPECULAR", "EMISSION", "SHININESS"};
    for (const Token opener = lexer_.expect("{"); lexer_.inside(opener);) {
      const std::size_t part =
          one_of({"Diffuse", "Ambient", "Specular", "Emission", "Shininess"}, "part of a Material");
      block_.macros[kMacros.at(part)] = part + 1 == kMacros.size() ? number() : color();
    }
  }

  // Only Mode Off and Color have had any effect since Unity 5.
  void parse_fog() {
    for (const Token opener = lexer_.expect("{"); lexer_.inside(opener);) {
      const Token word = lexer_.next();
      if (word.is("Color")) block_.macros["FOG_COLOR"] = color();
      if (word.is("Mode") && !is_on()) block_.macros["NO_FOG"] = "1";
    }
  }

  // Each entry is `Bind "source", target`.
  void parse_channels() {
    for (const Token opener = lexer_.expect("{"); lexer_.inside(opener);) {
      const std::string source = lower(lexer_.next().text);
      if (!lexer_.accept(",")) continue;
      const std::string target = lower(lexer_.next().text);
      if (target == "color") block_.macros["VERTEX_COLOR"] = "1";
      if (target.starts_with("texcoord") && source == "texcoord1")
        block_.macros["SECOND_UVS_" + std::string(is_digit(target.back())
                                                      ? target.substr(target.size() - 1)
                                                      : "ALL")] = "1";
    }
  }

  void parse_alpha_test() {
    constexpr std::array kOperators = {">", ">=", "<", "<=", "==", "!="};
    const std::size_t test = one_of({"Greater", "GEqual", "Less", "LEqual", "Equal", "NotEqual",
                                     "Never", "Always", "Off", "False"},
                                    "alpha test");
    const bool has_value =
        test < kOperators.size() || lexer_.peek().is("[") || parse_number(lexer_.peek().text);
    const std::string value = has_value ? number() : "";
    block_.macros["ALPHA_TEST"] = test < kOperators.size()
                                      ? fmt::format("(color.a {} {})", kOperators.at(test), value)
                                  : test == kOperators.size() ? "false"
                                                              : "";
  }

  void parse_stage() {
    const std::string texture = parse_number_or_property(lexer_).property;
    std::string constant = "1", rgb = "texel * color", alpha;
    for (const Token opener = lexer_.expect("{"); lexer_.inside(opener);) {
      const std::size_t command =
          one_of({"combine", "constantColor", "matrix"}, "command of SetTexture");
      if (command == 0) {
        std::tie(rgb, alpha) = Combiner(lexer_).color_and_alpha();
      } else if (command == 1) {
        constant = color();
      } else {
        parse_number_or_property(lexer_);  // Unity has ignored it since version 5.
      }
    }
    block_.uniforms[texture] = "sampler2D";
    block_.uniforms[texture + "_ST"] = "float4";
    block_.stages.push_back(fmt::format("STAGE({}, {}, {}, {}, {})", block_.stages.size(), texture,
                                        constant, rgb, alpha.empty() ? rgb : alpha));
  }

  Lexer& lexer_;
  FixedFunction& block_;
};

std::string program_of(const FixedFunction& commands) {
  std::string text = "#pragma vertex vert\n#pragma fragment frag\n";
  if (!commands.macros.contains("NO_FOG")) text += "#pragma multi_compile_fog\n";
  for (const auto& [name, type] : commands.uniforms) text += fmt::format("{} {}; ", type, name);
  text += '\n';
  for (const auto& [name, value] : commands.macros) {
    if (!value.empty()) text += fmt::format("#define {} {}\n", name, value);
  }
  if (!commands.stages.empty())
    text += fmt::format("#define STAGES {}\n", fmt::join(commands.stages, " "));
  return text + "#include \"ImpastoFixedFunction.cginc\"\n";
}

}  // namespace

bool parse_fixed_function(const Token& command, Lexer& lexer, FixedFunction& block) {
  return command.kind == Token::Kind::Word && FixedFunctionParser(lexer, block).parse(command);
}

void generate_fixed_function_programs(Shader& shader) {
  for (SubShader& subshader : shader.subshaders) {
    for (Pass& pass : subshader.passes) {
      if (pass.kind != Pass::Kind::Draw || pass.program || pass.glsl_program) continue;
      for (auto& [name, type] : pass.fixed_function.uniforms) {
        const Property* property = type == "sampler2D" ? shader.property(name) : nullptr;
        if (property != nullptr && property->type == PropertyType::Cube) type = "samplerCUBE";
        if (property != nullptr && property->type == PropertyType::Texture3D) type = "sampler3D";
      }
      pass.program = CodeBlock{program_of(pass.fixed_function), pass.where};
      if (pass.fixed_function.macros["LIGHTING"] == "1")
        pass.tags.try_emplace("lightmode", Tag{"Vertex", pass.where});
    }
  }
}

}  // namespace impasto
