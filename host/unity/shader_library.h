// Finds shaders by file or by name, each once, and resolves their Fallback and UsePass.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "shader.h"

namespace impasto {

/// What a Unity material may change about its shader. Names and modes are in lower case.
struct ShaderOverrides {
  std::map<std::string, std::string> tags;
  std::set<std::string> disabled_modes;  ///< Passes with one of these as their LightMode go.
  auto operator<=>(const ShaderOverrides&) const = default;
};

class ShaderLibrary {
 public:
  explicit ShaderLibrary(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// A path relative to `folder`, or the name of a built-in.
  std::shared_ptr<const Shader> find(const std::string& written,
                                     const std::filesystem::path& folder,
                                     const SourceLocation& named_at);
  std::shared_ptr<const Shader> from_file(const std::filesystem::path& file,
                                          const SourceLocation& named_at);
  /// Null if there is none of that name.
  std::shared_ptr<const Shader> built_in(const std::string& name);
  /// The shader itself, if the overrides change nothing that is drawn.
  std::shared_ptr<const Shader> overridden(const std::shared_ptr<const Shader>& shader,
                                           const ShaderOverrides& overrides);

 private:
  std::shared_ptr<const Shader> load(const std::string& key, const std::string& file,
                                     std::string_view text, const SourceLocation& named_at);
  std::shared_ptr<const Shader> named(const std::string& name, const Shader& user,
                                      const SourceLocation& named_at);
  /// The passes that take its place; never none.
  std::vector<Pass> resolve_use_pass(const Shader& shader, const Pass& pass, CodeBudget& budget);

  Diagnostics& diagnostics_;
  std::map<std::string, std::shared_ptr<const Shader>> loaded_;
  std::map<std::pair<const Shader*, ShaderOverrides>, std::shared_ptr<const Shader>> overridden_;
  std::set<std::string> loading_;
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> names_by_root_;
};

}  // namespace impasto
