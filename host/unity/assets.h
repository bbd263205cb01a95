// Caches the shaders, models and images that a scene uses, so that each file is loaded once. Also
// makes materials for models, and applies the "chosen shader" that `--shader` gives.
#pragma once

#include "model.h"
#include "shader_library.h"
#include "unity_project.h"

namespace impasto {

class Assets {
 public:
  Assets(const LoadOptions& options, Diagnostics& diagnostics);

  ShaderLibrary& shaders() { return shaders_; }
  Diagnostics& diagnostics() { return diagnostics_; }
  GuidIndex& guids() { return guids_; }
  /// The shader that `LoadOptions::shader` puts in place of each material's own; null without it.
  const std::shared_ptr<const Shader>& override_shader() const { return override_shader_; }
  const Model& model(ModelRequest request);
  std::shared_ptr<const Texture> image(const std::filesystem::path& file,
                                       const SourceLocation& named_at);
  /// Unlike `image`, this applies the import settings of the file's .meta file.
  const MaterialTexture& unity_texture(const std::filesystem::path& file,
                                       const SourceLocation& named_at);

  /// Converts a model's material for the chosen shader, or else for the built-in Standard.
  Material from_model(const ModelMaterial& source);
  /// Switches the material to the chosen shader, if there is one.
  Material with_override_shader(Material material) const;

 private:
  Diagnostics& diagnostics_;
  ShaderLibrary shaders_;
  GuidIndex guids_;
  std::shared_ptr<const Shader> override_shader_;
  std::map<std::filesystem::path, Model> models_;
  std::map<std::filesystem::path, std::shared_ptr<const Texture>> images_;
  std::map<std::filesystem::path, MaterialTexture> unity_textures_;
};

}  // namespace impasto
