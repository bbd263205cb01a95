#include "variants.h"

#include <fmt/core.h>

#include <algorithm>

#include "dialect.h"
#include "fail.h"
#include "files.h"
#include "hlsl.h"
#include "surface_code.h"
#include "text.h"

namespace impasto {
namespace {

// A pass with state and no program draws its Color.
constexpr std::string_view kFixedFunction = R"(
#pragma vertex place
#pragma fragment paint
float4 impasto_FixedColor;
float4 place(float4 position : POSITION) : SV_POSITION { return UnityObjectToClipPos(position); }
float4 paint() : SV_Target { return impasto_FixedColor; }
)";

constexpr std::string_view kBuiltIn = "built-in/";

std::set<std::string> property_names(const Shader& shader) {
  std::set<std::string> names;
  for (const Property& property : shader.properties) names.insert(property.name);
  return names;
}

// The keywords that a shortcut such as multi_compile_fwdbase may turn on.
std::vector<std::string> shortcut_keywords(const std::string& pragma) {
  if (pragma.starts_with("multi_compile_fwdbase"))
    return {"DIRECTIONAL", "LIGHTPROBE_SH", "SHADOWS_SCREEN"};
  if (pragma.starts_with("multi_compile_fwdadd") || pragma == "multi_compile_lightpass")
    return {"DIRECTIONAL", "POINT", "SPOT"};
  if (pragma == "multi_compile_shadowcaster") return {"SHADOWS_DEPTH"};
  if (pragma == "multi_compile_particles") return {"SOFTPARTICLES_ON"};
  return {};
}

Keywords select_keywords(const std::vector<Pragma>& pragmas, const Keywords& enabled) {
  Keywords chosen;
  for (const auto& [words, where] : pragmas) {
    const bool feature =
        words[0].starts_with("shader_feature") || words[0].starts_with("dynamic_branch");
    if (!feature && !words[0].starts_with("multi_compile")) continue;
    for (const std::string& keyword : shortcut_keywords(words[0])) {
      if (enabled.contains(keyword)) chosen.insert(keyword);
    }
    const bool lists_keywords =
        feature || words[0] == "multi_compile" || words[0].starts_with("multi_compile_local") ||
        words[0] == "multi_compile_vertex" || words[0] == "multi_compile_fragment" ||
        words[0] == "multi_compile_hull" || words[0] == "multi_compile_domain" ||
        words[0] == "multi_compile_geometry";
    if (!lists_keywords || words.size() < 2) continue;
    auto pick = std::find_if(words.begin() + 1, words.end(),
                             [&](const std::string& w) { return enabled.contains(w); });
    if (pick == words.end() && !(feature && words.size() == 2)) pick = words.begin() + 1;
    if (pick == words.end() || pick->find_first_not_of('_') == std::string::npos) continue;
    if (!std::ranges::all_of(*pick, is_word))
      fail(where, fmt::format("'{}' cannot be a keyword", *pick), "pragma");
    chosen.insert(*pick);
  }
  return chosen;
}

std::string optional_entry(const std::vector<Pragma>& pragmas, const char* stage) {
  for (const auto& [words, where] : pragmas) {
    if (words[0] != stage) continue;
    if (words.size() < 2)
      fail(where, fmt::format("'#pragma {}' names no function", stage), "entry-point");
    return words[1];
  }
  return {};
}

std::string entry_point(const std::vector<Pragma>& pragmas, const char* stage,
                        const SourceLocation& program) {
  if (std::string name = optional_entry(pragmas, stage); !name.empty()) return name;
  fail(program, fmt::format("this program has no '#pragma {}'", stage), "entry-point",
       fmt::format("name its function with: #pragma {} NAME", stage));
}

std::optional<IncludedFile> find_include(const std::string& name, const std::string& includer,
                                         Dialect dialect) {
  namespace fs = std::filesystem;
  std::error_code error;
  // Beside the file; then from each folder above it, which finds "Assets/..." too.
  const bool from_project = name.starts_with("Assets/") || name.starts_with("Packages/");
  fs::path folder = fs::path(includer).parent_path();
  if (from_project)
    folder = fs::weakly_canonical(fs::absolute(includer, error), error).parent_path();
  while (!includer.starts_with(kBuiltIn)) {
    if (const fs::path file = resolve_path(folder, name); fs::is_regular_file(file, error)) {
      const std::string text = prepare_code(read_text(file), {file.string(), 1}).text;
      dialect.assigned.merge(assigned_names(text));
      return IncludedFile{file.string(), adapt_code(text, dialect)};
    }
    if (!from_project || !folder.has_relative_path()) break;
    folder = folder.parent_path();
  }
  if (const auto text = find_embedded("data/include/" + name)) {
    const std::string label = std::string(kBuiltIn) + name;
    return IncludedFile{label, prepare_code(*text, {label, 1}).text};
  }
  if (name.starts_with("Packages/")) {
    fail_unsupported({}, fmt::format("'{}' belongs to a package such as URP or HDRP; only the "
                                     "built-in pipeline is supported",
                                     name));
  }
  if (name.starts_with("Unity") && name.ends_with(".cginc"))
    fail_unsupported({}, fmt::format("Unity's include '{}' is not supported", name));
  return {};
}

// Edits the source if the message is about something that Unity's compiler would have accepted.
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

const PreparedCode& VariantCache::code_of(const Pass& pass) {
  if (const auto known = code_.find(&pass); known != code_.end()) return known->second;
  if (!pass.program && pass.legacy_command) {
    fail_unsupported(
        pass.legacy_command->where,
        fmt::format("{} is not supported; the pass needs a CGPROGRAM", pass.legacy_command->value));
  }
  std::vector<CodeBlock> blocks = pass.shared_code;
  blocks.push_back(pass.program.value_or(CodeBlock{std::string(kFixedFunction), pass.where}));
  PreparedCode whole{"#include \"ImpastoPlatform.cginc\"\n"};
  if (blocks.back().is_cg)
    whole.text += "#include \"HLSLSupport.cginc\"\n#include \"UnityShaderVariables.cginc\"\n";
  for (const CodeBlock& block : blocks) {
    const PreparedCode part = prepare_code(block.text, block.where);
    whole.text += part.text;
    whole.pragmas.insert(whole.pragmas.begin(), part.pragmas.begin(), part.pragmas.end());
  }
  if (pass.surface) open_surface_code(pass, whole);
  whole.text = fmt::format("#line 1 \"{}prelude\"\n{}", kBuiltIn, whole.text);
  return code_[&pass] = std::move(whole);
}

std::shared_ptr<const Program> VariantCache::program(const Shader& shader, const Pass& pass,
                                                     const Keywords& enabled) {
  const PreparedCode& code = code_of(pass);
  const Keywords keywords = select_keywords(code.pragmas, enabled);
  std::shared_ptr<const Program>& program = programs_[{&pass, keywords}];
  if (program) return program;

  HlslSource source{.where = pass.program ? pass.program->where : pass.where};
  source.vertex_entry = entry_point(code.pragmas, "vertex", source.where);
  source.fragment_entry = entry_point(code.pragmas, "fragment", source.where);
  source.hull_entry = optional_entry(code.pragmas, "hull");
  source.domain_entry = optional_entry(code.pragmas, "domain");
  source.geometry_entry = optional_entry(code.pragmas, "geometry");
  const std::string mode = tag_value(pass.tags, "lightmode");
  if (mode == "forwardbase" || mode == "forwardadd" || mode == "shadowcaster") {
    source.text = fmt::format("#define UNITY_PASS_{} 1\n", upper(mode));
  }
  for (const std::string& keyword : keywords) source.text += fmt::format("#define {} 1\n", keyword);
  if (enabled.contains("UNITY_COLORSPACE_GAMMA"))
    source.text += "#define UNITY_COLORSPACE_GAMMA 1\n";
  const bool upgrade = (!pass.program || pass.program->is_cg) &&
                       code.text.find("UNITY_SHADER_NO_UPGRADE") == std::string::npos;
  const Dialect dialect{upgrade, property_names(shader), assigned_names(code.text)};
  source.text += adapt_code(code.text, dialect);
  source.include = [&](const std::string& name, const std::string& includer) {
    return find_include(name, includer, dialect);
  };
  if (pass.surface) close_surface_code(*pass.surface, dialect.settable, source);
  return program = compile_leniently(source, code.pragmas);
}

}  // namespace impasto
