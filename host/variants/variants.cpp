#include "variants.h"

#include <fmt/core.h>

#include <algorithm>

#include "compile.h"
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
  for (const auto& [words, where, is_hidden] : pragmas) {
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

// Unity decides an `#if` around a pragma once, with no keyword defined.
void read_pragmas(const CodeBlock& program, PassCode& code) {
  HlslSource source{.text = code.text, .where = program.where};
  source.text.insert(0, shader_target_line(find_pragmas(source, Branches::All)));
  source.include = find_include;
  for (Pragma& pragma : find_pragmas(source))
    (pragma.is_hidden ? code.ignored_pragmas : code.pragmas).push_back(std::move(pragma));
  const auto last_line = program.where.line + std::ranges::count(program.text, '\n');
  std::stable_partition(code.pragmas.begin(), code.pragmas.end(), [&](const Pragma& pragma) {
    return pragma.where.file == program.where.file && pragma.where.line >= program.where.line &&
           pragma.where.line <= last_line;
  });
}

// Names the graph and the node that an error in a Shader Graph's code comes from.
Diagnostic in_graph(const Shader& shader, Diagnostic error) {
  const auto node = std::ranges::find_if(shader.nodes, [&](const NodeLine& each) {
    return each.where.file == error.where.file && each.where.line == error.where.line;
  });
  if (node != shader.nodes.end()) {
    error.message = fmt::format("in the node '{}': {}", node->name, error.message);
    error.where.column = 0;  // It counts in the generated code.
  } else if (error.where.file != shader.file) {
    error.message += fmt::format(" (in the graph '{}')", shader.name);
  }
  return error;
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
  PassCode whole{"#include \"ImpastoPlatform.cginc\"\n"};
  if (blocks.back().is_cg)
    whole.text += "#include \"HLSLSupport.cginc\"\n#include \"UnityShaderVariables.cginc\"\n";
  for (const CodeBlock& block : blocks)
    whole.text += line_directive(block.where) + block.text + '\n';
  if (pass.surface) whole.text.insert(0, surface_prelude(*pass.surface));
  whole.text.insert(0, line_directive({std::string(kBuiltIn) + "prelude", 1}));
  read_pragmas(*pass.program, whole);
  if (pass.surface) add_surface_pragmas(pass, whole.pragmas);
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
  if (keywords.contains(kProceduralInstancing))
    source.text += fmt::format("#define UNITY_INSTANCING_PROCEDURAL_FUNC {}\n",
                               procedural_function(code.pragmas));
  if (enabled.contains("UNITY_COLORSPACE_GAMMA"))
    source.text += "#define UNITY_COLORSPACE_GAMMA 1\n";
  source.text += code.text;
  source.include = find_include;
  source.properties = property_names(shader);
  source.keywords = listed_keywords(code.pragmas);
  source.upgrade =
      pass.program->is_cg && code.text.find("UNITY_SHADER_NO_UPGRADE") == std::string::npos;
  if (pass.surface) add_surface_entry_points(*pass.surface, source);
  try {
    return program = compile_hlsl(source);
  } catch (const Error& error) {
    if (shader.nodes.empty()) throw;
    throw Error(error.kind(), in_graph(shader, error.diagnostic()));
  }
}

}  // namespace impasto
