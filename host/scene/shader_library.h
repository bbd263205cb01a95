// Finds shaders by file or by name, each once, and resolves their Fallback and UsePass.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "shader.h"

namespace impasto {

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

 private:
  std::shared_ptr<const Shader> load(const std::string& key, const std::string& file,
                                     std::string_view text, const SourceLocation& named_at);
  std::shared_ptr<const Shader> named(const std::string& name, const Shader& user,
                                      const SourceLocation& named_at);
  void resolve_use_pass(Shader& shader, Pass& pass);

  Diagnostics& diagnostics_;
  std::map<std::string, std::shared_ptr<const Shader>> loaded_;
  std::set<std::string> loading_;
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> names_by_root_;
};

/// The Assets folder that holds the file; else its own folder.
std::filesystem::path asset_root(const std::filesystem::path& file);

/// Files with that extension below an Assets folder, or directly in any other, in a fixed order.
std::vector<std::filesystem::path> assets_in(const std::filesystem::path& root,
                                             std::string_view extension);

}  // namespace impasto
