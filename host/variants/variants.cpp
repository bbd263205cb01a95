#include "variants.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "includes.h"
#include "pragmas.h"
#include "surface_code.h"
#include "text.h"

namespace impasto {
namespace {

std::set<std::string> property_names(const Shader& shader) {
  std::set<std::string> names;
  for (const Property& property : shader.properties) names.insert(property.name);
  return names;
}

std::string optional_entry(const std::vector<Pragma>& pragmas, const char* stage) {
  for (const auto& [words, where, guard] : pragmas) {
    if (words[0] != stage) continue;
    if (words.size() < 2)
      fail(where, fmt::format("'#pragma {}' names no function", stage), "entry-point");
    return words[1];
  }
  return {};
}

std::string entry_point(const PassCode& code, const char* stage, const SourceLocation& program) {
  if (std::string name = optional_entry(code.pragmas, stage); !name.empty()) return name;
  fail(program, fmt::format("this program has no '#pragma {}'", stage), "entry-point",
       optional_entry(code.ignored_pragmas, stage).empty()
           ? fmt::format("name its function with: #pragma {} NAME", stage)
           : "the one in an included file counts only with #include_with_pragmas");
}

// Unity decides an `#if` around a pragma once, with no keyword defined. This preprocesses the code
// in that way, and removes the pragmas whose branches were not taken.
void drop_unreached_pragmas(const SourceLocation& where, PassCode& code) {
  HlslSource probe{.where = where};
  for (const Pragma& pragma : code.pragmas) {
    if (!pragma.guard.empty())
      probe.text += fmt::format("#ifdef {0}\nis_{0}_taken\n#endif\n", pragma.guard);
  }
  if (probe.text.empty()) return;
  probe.text = shader_target_line(code.pragmas) + code.text + probe.text;
  probe.include = [](const std::string& name, const std::string& includer) {
    return find_include(name, includer, {});
  };
  const std::string text = preprocess_hlsl(probe);
  std::erase_if(code.pragmas, [&](const Pragma& pragma) {
    return !pragma.guard.empty() && text.find("is_" + pragma.guard + "_taken") == std::string::npos;
  });
}

// Edits the source if the error message is about something that Unity's compiler would have
// accepted. Returns whether it is worth compiling again.
bool accommodate(const std::string& message, const std::vector<Pragma>& pragmas,
                 HlslSource& source) {
  const std::size_t open = message.find('\'') + 1;
  const std::string name = message.substr(open, message.find('\'', open) - open);
  const auto lists_it = [&](const Pragma& pragma) {
    const std::string& kind = pragma.words[0];
    return (kind.starts_with("multi_compile") || kind.starts_with("shader_feature") ||
            kind.starts_with("dynamic_branch")) &&
           std::ranges::count(pragma.words, name) > 0;
  };
  if (message.starts_with("undeclared identifier") && std::ranges::any_of(pragmas, lists_it)) {
    source.text =
        fmt::format("static const bool {} = false;\n{}", name, source.text);  // For `if (KEYWORD)`.
    return true;
  }
  const auto edit = message.ends_with("no matching overloaded function found") ? accept_vectors
                    : message.ends_with("function already has a body") ? drop_precision_overloads
                                                                       : nullptr;
  if (edit == nullptr) return false;
  source.text = edit(source.text, name);
  source.include = [edit, name, find = source.include](const std::string& file_name,
                                                       const std::string& includer) {
    std::optional<IncludedFile> file = find(file_name, includer);
    if (file) file->text = edit(file->text, name);
    return file;
  };
  return true;
}

// Compiles, and tries again after each error that `accommodate` can work around. An error that
// comes a second time is thrown.
std::shared_ptr<const Program> compile_leniently(HlslSource source,
                                                 const std::vector<Pragma>& pragmas) {
  for (std::set<std::string> met;;) {
    try {
      return compile_hlsl(source);
    } catch (const Error& error) {
      const std::string& message = error.diagnostic().message;
      if (!met.insert(message).second || !accommodate(message, pragmas, source)) throw;
    }
  }
}

}  // namespace

const PassCode& VariantCache::code_of(const Pass& pass) {
  if (const auto known = code_.find(&pass); known != code_.end()) return known->second;
  if (!pass.program) {
    fail_unsupported(
        pass.glsl_program.value().where,
        fmt::format("{} is not supported; the pass needs a CGPROGRAM", pass.glsl_program->value));
  }
  std::vector<CodeBlock> blocks = pass.shared_code;
  blocks.push_back(*pass.program);
  PassCode whole{{"#include \"ImpastoPlatform.cginc\"\n"}};
  if (blocks.back().is_cg)
    whole.text += "#include \"HLSLSupport.cginc\"\n#include \"UnityShaderVariables.cginc\"\n";
  for (const CodeBlock& block : blocks) {
    const PreparedCode part = prepare_code(block.text, block.where);
    whole.text += part.text;
    const auto [read, ignored] = pragmas_in(part.includes, block.where.file);
    whole.pragmas.insert(whole.pragmas.begin(), read.begin(), read.end());
    whole.pragmas.insert(whole.pragmas.begin(), part.pragmas.begin(), part.pragmas.end());
    whole.ignored_pragmas.insert(whole.ignored_pragmas.end(), ignored.begin(), ignored.end());
  }
  if (pass.surface) open_surface_code(pass, whole);
  whole.text = fmt::format("#line 1 \"{}prelude\"\n{}", kBuiltIn, whole.text);
  drop_unreached_pragmas(pass.where, whole);
  return code_[&pass] = std::move(whole);
}

std::shared_ptr<const Program> VariantCache::program(const Shader& shader, const Pass& pass,
                                                     const Keywords& enabled) {
  const PassCode& code = code_of(pass);
  const Keywords keywords = select_keywords(code.pragmas, enabled);
  std::shared_ptr<const Program>& program = programs_[{&pass, keywords}];
  if (program) return program;

  HlslSource source{.where = pass.program->where};
  source.vertex_entry = entry_point(code, "vertex", source.where);
  source.fragment_entry = entry_point(code, "fragment", source.where);
  source.hull_entry = optional_entry(code.pragmas, "hull");
  source.domain_entry = optional_entry(code.pragmas, "domain");
  source.geometry_entry = optional_entry(code.pragmas, "geometry");
  const std::string mode = tag_value(pass.tags, "lightmode");
  if (mode == "forwardbase" || mode == "forwardadd" || mode == "shadowcaster") {
    source.text = fmt::format("#define UNITY_PASS_{} 1\n", upper(mode));
  }
  source.text += shader_target_line(code.pragmas);
  for (const std::string& keyword : keywords) source.text += fmt::format("#define {} 1\n", keyword);
  if (enabled.contains("UNITY_COLORSPACE_GAMMA"))
    source.text += "#define UNITY_COLORSPACE_GAMMA 1\n";
  const bool upgrade =
      pass.program->is_cg && code.text.find("UNITY_SHADER_NO_UPGRADE") == std::string::npos;
  const Dialect dialect{upgrade, property_names(shader), assigned_names(code.text)};
  source.text += adapt_code(code.text, dialect);
  source.include = [&](const std::string& name, const std::string& includer) {
    return find_include(name, includer, dialect);
  };
  if (pass.surface) close_surface_code(*pass.surface, dialect.settable, source);
  return program = compile_leniently(source, code.pragmas);
}

}  // namespace impasto
