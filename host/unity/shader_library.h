// Finds shaders by file or by name, each once, and resolves their Fallback and UsePass.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "shader.h"
#include "unity_project.h"

namespace impasto {

/// What a Unity material may change about its shader. Names and modes are in lower case.
struct ShaderOverrides {
  std::map<std::string, std::string> tags;
  std::set<std::string> disabled_modes;  ///< Passes with one of these LightModes are removed.
  auto operator<=>(const ShaderOverrides&) const = default;
};

/// Whether the name is that of a ShaderLab file or of a Shader Graph.
bool is_shader_file(const std::filesystem::path& file);

class ShaderLibrary {
 public:
  /// The index finds the sub-graphs and the HLSL files of Shader Graphs.
  ShaderLibrary(Diagnostics& diagnostics, AssetIndex& index)
      : diagnostics_(diagnostics), index_(index) {}

  /// Loads a shader by a path relative to `folder`, or by a built-in's name. Throws `Error`.
  std::shared_ptr<const Shader> find(const std::string& written,
                                     const std::filesystem::path& folder,
                                     const SourceLocation& named_at);
  std::shared_ptr<const Shader> from_file(const std::filesystem::path& file,
                                          const SourceLocation& named_at);
  /// Null if there is none of that name.
  std::shared_ptr<const Shader> built_in(const std::string& name);
  /// A copy of the shader with the overrides applied, or the shader itself if they change nothing.
  std::shared_ptr<const Shader> overridden(const std::shared_ptr<const Shader>& shader,
                                           const ShaderOverrides& overrides);

 private:
  /// Parses a shader, resolves its Fallback and UsePass, and caches it under `key`.
  std::shared_ptr<const Shader> load(const std::string& key, const std::string& file,
                                     std::string_view text, const SourceLocation& named_at);
  /// Finds the shader that a Fallback or UsePass in `user` names: a built-in, or else a file in the
  /// same project. Null if there is none.
  std::shared_ptr<const Shader> named(const std::string& name, const Shader& user,
                                      const SourceLocation& named_at);
  /// The passes that replace a UsePass. Fails if there are none.
  std::vector<Pass> resolve_use_pass(const Shader& shader, const Pass& pass, CodeBudget& budget);

  Diagnostics& diagnostics_;
  AssetIndex& index_;
  /// By canonical path or built-in label.
  std::map<std::string, std::shared_ptr<const Shader>> loaded_;
  std::map<std::pair<const Shader*, ShaderOverrides>, std::shared_ptr<const Shader>> overridden_;
  std::set<std::string> loading_;  ///< The keys of the shaders being loaded, to detect cycles.
  /// For each `asset_root` searched so far, its shader files by lower-case shader name.
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> names_by_root_;
};

}  // namespace impasto
