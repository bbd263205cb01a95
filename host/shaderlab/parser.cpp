// Parses the nested blocks of a ShaderLab file (Shader, Category, SubShader and Pass), and passes
// each block's state and tags down to the passes inside it.
#include <fmt/core.h>

#include "fail.h"
#include "fixed_function.h"
#include "impasto/limits.h"
#include "properties.h"
#include "render_state.h"
#include "surface_program.h"

namespace impasto {
namespace {

class Parser {
 public:
  Parser(const std::string& file, std::string_view text) : lexer_(file, text) {
    shader_.file = file;
  }

  Shader run() {
    lexer_.expect("Shader");
    shader_.name = string("the shader's name").text;
    parse_group(0);
    if (const Token rest = lexer_.next(); rest.kind != Token::Kind::End) {
      fail(rest.where, fmt::format("found {} after the shader's last '}}'", rest.describe()),
           "syntax");
    }
    // An include block applies to every program of its language in the file, wherever it stands.
    CodeBudget budget;
    for (SubShader& subshader : shader_.subshaders) {
      for (Pass& pass : subshader.passes) {
        for (const CodeBlock& code : shared_code_) {
          if (!pass.program || pass.program->is_cg != code.is_cg) continue;
          budget.spend(code, pass.where);
          pass.shared_code.push_back(code);
        }
      }
    }
    expand_surface_programs(shader_);
    generate_fixed_function_programs(shader_);
    return std::move(shader_);
  }

 private:
  Token string(const std::string& what) {
    return lexer_.expect(Token::Kind::String, what + " in quotes");
  }

  // Counts a SubShader, pass, tag or include block against the limit. Parts are copied into each
  // other by inheritance, so the cost grows with the product of their numbers.
  void count_part(const Token& at) {
    if (++parts_ <= limits::kMaxShaderParts) return;
    fail(at.where,
         fmt::format("this shader is over the limit of {} SubShaders, passes, tags and includes",
                     limits::kMaxShaderParts),
         "limit");
  }

  // Gives a SubShader and its passes what they inherit from an enclosing block, whose commands are
  // collected in `outer`. Called at that block's end, since a command applies wherever it stands.
  static void hand_down(const Pass& outer, SubShader& subshader) {
    for (Pass& pass : subshader.passes) {
      inherit_state(outer.state, pass.state);
      if (!pass.glsl_program) pass.glsl_program = outer.glsl_program;
      FixedFunction& own = pass.fixed_function;
      own.macros.insert(outer.fixed_function.macros.begin(), outer.fixed_function.macros.end());
      own.uniforms.insert(outer.fixed_function.uniforms.begin(),
                          outer.fixed_function.uniforms.end());
      if (own.stages.empty()) own.stages = outer.fixed_function.stages;
      for (const char* name : {"lightmode", "passflags"}) {
        if (const auto tag = outer.tags.find(name); tag != outer.tags.end()) pass.tags.insert(*tag);
      }
    }
    if (outer.pipeline_package) subshader.pipeline_package = outer.pipeline_package;
    subshader.tags.insert(outer.tags.begin(), outer.tags.end());
  }

  // Parses the body of the Shader, or of a Category.
  void parse_group(int depth) {
    const Token opener = lexer_.expect("{");
    if (depth > limits::kMaxNesting)
      fail(opener.where, "categories are nested too deeply", "limit");
    const std::size_t first = shader_.subshaders.size();
    Pass common;
    while (lexer_.inside(opener)) {
      const Token word = lexer_.next();
      if (word.is("Properties")) {
        for (Property& property : parse_properties(lexer_))
          shader_.properties.push_back(std::move(property));
      } else if (word.is("SubShader")) {
        shader_.subshaders.push_back(parse_subshader(word));
      } else if (word.is("Category")) {
        parse_group(depth + 1);
      } else if (word.is("Fallback")) {
        parse_fallback();
      } else if (word.is("CustomEditor") || word.is("CustomEditorForRenderPipeline") ||
                 word.is("Dependency")) {
        while (lexer_.peek().kind == Token::Kind::String || lexer_.peek().is("=")) lexer_.next();
      } else {
        parse_common(word, common,
                     {"Properties", "SubShader", "Category", "Fallback", "CustomEditor"});
      }
    }
    if (common.program)
      fail(common.program->where, "this program is outside any SubShader", "syntax",
           "move it into a Pass, or make it a CGINCLUDE");
    for (std::size_t i = first; i < shader_.subshaders.size(); ++i)
      hand_down(common, shader_.subshaders[i]);
  }

  void parse_fallback() {
    if (lexer_.accept("Off")) return shader_.fallback_name.reset();
    const Token name = string("a shader's name");
    if (!name.text.empty()) shader_.fallback_name = Tag{name.text, name.where};
    if (lexer_.accept(",")) lexer_.number();  // An old form gives a level of detail.
  }

  SubShader parse_subshader(const Token& keyword) {
    count_part(keyword);
    SubShader subshader{.where = keyword.where};
    Pass common;
    std::vector<StateBlock> state_before;  // For each pass, the SubShader's state up to there.
    bool has_surface = false;
    for (const Token opener = lexer_.expect("{"); lexer_.inside(opener);) {
      const Token word = lexer_.next();
      if (word.is("Pass") || word.is("GrabPass")) {
        subshader.passes.push_back(parse_pass(word));
      } else if (word.is("UsePass")) {
        count_part(word);
        subshader.passes.push_back({.kind = Pass::Kind::Use,
                                    .argument = string("a pass's path").text,
                                    .where = word.where});
      } else if (word.is("CGPROGRAM") || word.is("HLSLPROGRAM")) {
        count_part(word);
        subshader.passes.push_back(
            {.kind = Pass::Kind::Surface, .program = lexer_.code(word), .where = word.where});
        has_surface = true;
      } else {
        parse_common(word, common, {"Pass", "GrabPass", "UsePass"});
      }
      state_before.resize(subshader.passes.size(), common.state);
    }
    // A surface program has no Pass block to hold its state. So in a SubShader that has one, a
    // state command applies only to the passes and programs after it.
    if (has_surface) {
      for (std::size_t i = 0; i < state_before.size(); ++i)
        inherit_state(state_before[i], subshader.passes[i].state);
      common.state.clear();
    }
    hand_down(common, subshader);
    return subshader;
  }

  Pass parse_pass(const Token& keyword) {
    count_part(keyword);
    Pass pass{.kind = keyword.is("Pass") ? Pass::Kind::Draw : Pass::Kind::Grab,
              .where = keyword.where};
    for (const Token opener = lexer_.expect("{"); lexer_.inside(opener);) {
      const Token word = lexer_.next();
      if (pass.kind == Pass::Kind::Grab && word.kind == Token::Kind::String) {
        pass.argument = word.text;
      } else if (pass.program && (word.is("CGPROGRAM") || word.is("HLSLPROGRAM"))) {
        fail(word.where, "this Pass has a program already", "syntax", "give each its own Pass");
      } else {
        parse_common(word, pass, {});
      }
    }
    return pass;
  }

  // Parses a command that is allowed at every level. `others` are the current level's own commands,
  // to suggest for a misspelt one.
  void parse_common(const Token& word, Pass& block, std::vector<std::string_view> others) {
    if (parse_state_command(word, lexer_, block.state)) return;
    if (word.is("Tags")) return parse_tags(block.tags);
    if (parse_fixed_function(word, lexer_, block.fixed_function)) return count_part(word);
    if (word.is("Name")) {
      block.name = upper(string("a name").text);
    } else if (word.is("LOD")) {
      lexer_.number();  // Ignored: Unity has no maximum LOD until a script sets one.
    } else if (word.is("PackageRequirements")) {
      parse_requirements(block);
    } else if (word.is("CGINCLUDE") || word.is("HLSLINCLUDE")) {
      count_part(word);
      shared_code_.push_back(lexer_.code(word));
    } else if (word.is("CGPROGRAM") || word.is("HLSLPROGRAM")) {
      block.program = lexer_.code(word);
    } else if (word.is("GLSLPROGRAM") || word.is("GLSLINCLUDE")) {
      lexer_.code(word);
      block.glsl_program = Tag{upper(word.text), word.where};
    } else {
      others.insert(others.end(), {"Tags", "Name", "LOD", "CGPROGRAM", "CGINCLUDE", "HLSLPROGRAM",
                                   "HLSLINCLUDE"});
      others.insert(others.end(), state_commands().begin(), state_commands().end());
      const bool is_word = word.kind == Token::Kind::Word;
      fail(word.where,
           fmt::format("{} {}", is_word ? "unknown command" : "expected a command, found",
                       word.describe()),
           "syntax", is_word ? suggest(word.text, others) : "");
    }
  }

  // Records whether PackageRequirements asks for URP or HDRP. Any other package is taken to be
  // installed.
  void parse_requirements(Pass& block) {
    for (const Token opener = lexer_.expect("{"); lexer_.inside(opener);) {
      const Token name = lexer_.next();
      if (name.text == "com.unity.render-pipelines.universal" ||
          name.text == "com.unity.render-pipelines.high-definition")
        block.pipeline_package = Tag{name.text, name.where};
    }
  }

  void parse_tags(Tags& tags) {
    for (const Token opener = lexer_.expect("{"); lexer_.inside(opener);) {
      const Token name = string("a tag's name");
      count_part(name);
      lexer_.expect("=");
      const Token value = string("the tag's value");
      tags[lower(trim(name.text))] = {value.text, value.where};
      lexer_.accept(",");
    }
  }

  Lexer lexer_;
  Shader shader_;
  std::vector<CodeBlock> shared_code_;
  std::uint32_t parts_ = 0;
};

}  // namespace

Shader parse_shader(const std::string& file, std::string_view text) {
  return Parser(file, text).run();
}

std::string shader_name(std::string_view text) {
  try {
    Lexer lexer("", text);
    return lexer.accept("Shader") ? lexer.next().text : "";
  } catch (const Error&) {
    return {};
  }
}

}  // namespace impasto
