#include "shader_library.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "files.h"
#include "impasto/limits.h"
#include "impasto/scene.h"
#include "legacy_shaders.h"
#include "os_paths.h"
#include "pipelines.h"
#include "shader_graph.h"
#include "text.h"
#include "unity_project.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFolder = "data/shaders/";

// The shaders embedded from data/shaders, and the generated ones, by the name that each declares.
const std::map<std::string, EmbeddedFile>& built_ins() {
  static const auto kByName = [] {
    std::map<std::string, EmbeddedFile> by_name;
    for (const EmbeddedFile& file : embedded_files()) {
      if (file.name.starts_with(kFolder)) by_name[shader_name(file.bytes)] = file;
    }
    for (const auto& [name, text] : legacy_shaders())
      by_name.try_emplace(name, EmbeddedFile{name, text});
    return by_name;
  }();
  return kByName;
}

// The passes that a UsePass of this name brings in, from the first SubShader or Fallback that has
// any. There may be two, since a surface program's ForwardBase and ForwardAdd passes share a name.
std::vector<Pass> passes_named(const Shader& shader, const std::string& name) {
  for (const SubShader& subshader : shader.subshaders) {
    std::vector<Pass> found;
    for (const Pass& pass : subshader.passes) {
      if (pass.name == name && (found.empty() || tag_value(pass.tags, "lightmode") == "forwardadd"))
        found.push_back(pass);
    }
    if (!found.empty()) return found;
  }
  return shader.fallback ? passes_named(*shader.fallback, name) : std::vector<Pass>{};
}

}  // namespace

bool is_shader_file(const fs::path& file) {
  return extension_of(file) == ".shader" || extension_of(file) == ".shadergraph";
}

bool uses_urp(const Scene& scene) {
  if (scene.pipeline != Pipeline::Automatic) return scene.pipeline == Pipeline::Universal;
  std::set<const Shader*> seen;
  return std::ranges::any_of(scene.materials, [&](const Material& material) {
    return material.shader && seen.insert(material.shader.get()).second &&
           is_only_for_urp(*material.shader);
  });
}

std::shared_ptr<const Shader> ShaderLibrary::find(const std::string& written,
                                                  const fs::path& folder,
                                                  const SourceLocation& named_at) {
  const fs::path file = resolve_path(folder, written);
  std::error_code error;
  if (is_shader_file(file)) return from_file(file, named_at);
  if (auto shader = built_in(written)) return shader;
  if (fs::is_regular_file(file, error)) return from_file(file, named_at);
  fail(named_at,
       fmt::format("'{}' is neither a .shader or .shadergraph file nor a built-in shader", written),
       "shader", suggest_key(written, built_ins()));
}

std::shared_ptr<const Shader> ShaderLibrary::from_file(const fs::path& file,
                                                       const SourceLocation& named_at) {
  std::error_code error;
  const std::string key = utf8(fs::weakly_canonical(file, error));
  if (const auto known = loaded_.find(key); known != loaded_.end()) return known->second;
  if (extension_of(file) == ".shadergraph") {
    const auto locate = [this](const std::string& guid, const fs::path& user) {
      return index_.find(guid, user);
    };
    return loaded_[key] =
               std::make_shared<Shader>(shadergraph::read_shader_graph(file, named_at, locate));
  }
  return load(key, utf8(file), read_text(file, named_at), named_at);
}

std::shared_ptr<const Shader> ShaderLibrary::built_in(const std::string& name) {
  for (const auto& [full_name, file] : built_ins()) {
    if (!same_letters(full_name, name) && !same_letters(full_name, "Legacy Shaders/" + name))
      continue;
    const std::string label =
        "built-in/" +
        std::string(file.name.substr(file.name.starts_with(kFolder) ? kFolder.size() : 0));
    if (const auto known = loaded_.find(label); known != loaded_.end()) return known->second;
    return load(label, label, file.bytes, {});
  }
  // Where Impasto lacks "Mobile/X", its "X" stands in, which has the same passes and state.
  return lower(name).starts_with("mobile/") ? built_in(name.substr(name.find('/') + 1)) : nullptr;
}

std::shared_ptr<const Shader> ShaderLibrary::overridden(const std::shared_ptr<const Shader>& shader,
                                                        const ShaderOverrides& overrides) {
  std::shared_ptr<const Shader>& result = overridden_[{shader.get(), overrides}];
  if (result) return result;
  Shader copy = *shader;
  bool changed = false;
  for (SubShader& subshader : copy.subshaders) {
    subshader.has_disabled_passes =
        std::erase_if(subshader.passes, [&](const Pass& pass) {
          return overrides.disabled_modes.contains(tag_value(pass.tags, "lightmode"));
        }) > 0;
    changed |= subshader.has_disabled_passes;
    for (const auto& [name, value] : overrides.tags) {
      if (tag_value(subshader.tags, name) == lower(value)) continue;
      subshader.tags[name] = {value, subshader.where};
      changed = true;
    }
  }
  if (copy.fallback) {  // The Fallback may supply a ShadowCaster pass.
    copy.fallback = overridden(copy.fallback, overrides);
    changed |= copy.fallback != shader->fallback;
  }
  return result = changed ? std::make_shared<const Shader>(std::move(copy)) : shader;
}

std::shared_ptr<const Shader> ShaderLibrary::load(const std::string& key, const std::string& file,
                                                  std::string_view text,
                                                  const SourceLocation& named_at) {
  if (loading_.size() >= limits::kMaxNesting) {
    fail(named_at,
         fmt::format("Fallback and UsePass lead through more shaders than the limit of {}",
                     limits::kMaxNesting),
         "limit");
  }
  if (!loading_.insert(key).second)
    fail(named_at, "Fallback and UsePass lead round in a circle from here", "shader-cycle");
  // A caller may go on after a shader fails to load, and must not then be told of a circle.
  const std::shared_ptr<void> on_exit(nullptr, [&](void* /*none*/) { loading_.erase(key); });
  Shader shader = parse_shader(file, text);
  shader.has_surface_options = is_built_in(shader) && shader.property("_Surface") != nullptr;
  if (const std::optional<Tag>& name = shader.fallback_name) {
    shader.fallback = named(name->value, shader, name->where);
    if (!shader.fallback) {
      warn(diagnostics_, name->where,
           fmt::format(
               "there is no shader '{}' to fall back on, in the project or built into Impasto",
               name->value),
           "unknown-fallback", suggest_key("Legacy Shaders/" + name->value, built_ins()));
    }
  }
  CodeBudget budget;
  for (SubShader& subshader : shader.subshaders) {
    std::vector<Pass>& passes = subshader.passes;
    for (auto pass = passes.begin(); pass != passes.end(); ++pass) {
      if (pass->kind != Pass::Kind::Use) continue;
      const std::vector<Pass> used = resolve_use_pass(shader, *pass, budget);
      pass = passes.insert(passes.erase(pass), used.begin(), used.end()) + (std::ssize(used) - 1);
    }
  }
  return loaded_[key] = std::make_shared<Shader>(std::move(shader));
}

std::shared_ptr<const Shader> ShaderLibrary::named(const std::string& name, const Shader& user,
                                                   const SourceLocation& named_at) {
  if (auto shader = built_in(name)) return shader;
  const auto [entry, is_new] = names_by_root_.try_emplace(asset_root(utf8_path(user.file)));
  for (const fs::path& file : is_new ? shaders_in(entry->first) : std::vector<fs::path>{}) {
    try {
      entry->second.emplace(lower(shader_name(read_text(file))), file);
    } catch (const Error&) {
      // Skip an unreadable shader. If it was the one sought, it is reported as not found.
      continue;
    }
  }
  const auto found = entry->second.find(lower(name));
  return found == entry->second.end() ? nullptr : from_file(found->second, named_at);
}

std::vector<Pass> ShaderLibrary::resolve_use_pass(const Shader& shader, const Pass& pass,
                                                  CodeBudget& budget) {
  const std::size_t slash = pass.argument.rfind('/');
  const std::string owner_name = pass.argument.substr(0, slash);
  const std::string pass_name = upper(pass.argument.substr(slash + 1));
  const std::shared_ptr<const Shader> other =
      owner_name == shader.name ? nullptr : named(owner_name, shader, pass.where);
  if (!other && owner_name != shader.name) {
    fail(pass.where, fmt::format("UsePass names the shader '{}', which was not found", owner_name),
         "use-pass",
         "shaders are sought among the built-ins, then in the Assets folder, or else beside this "
         "file");
  }
  std::vector<Pass> found = passes_named(other ? *other : shader, pass_name);
  if (found.empty() || pass_name.empty()) {
    fail(pass.where, fmt::format("'{}' has no pass named '{}'", owner_name, pass_name), "use-pass");
  }
  for (const Pass& used : found) {
    if (used.program) budget.spend(*used.program, pass.where);
    for (const CodeBlock& code : used.shared_code) budget.spend(code, pass.where);
  }
  return found;
}

std::shared_ptr<const Shader> load_shader(const std::string& file_or_name,
                                          Diagnostics& diagnostics) {
  AssetIndex index({});
  return ShaderLibrary(diagnostics, index).find(file_or_name, {}, {});
}

}  // namespace impasto
