// Loads each file of a scene once, and makes materials by the rules that the options ask for.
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
  /// The one that the options give for every material; else null.
  const std::shared_ptr<const Shader>& chosen_shader() const { return chosen_shader_; }
  const Model& model(ModelRequest request);
  std::shared_ptr<const Texture> image(const std::filesystem::path& file,
                                       const SourceLocation& named_at);
  const MaterialTexture& unity_texture(const std::filesystem::path& file,
                                       const SourceLocation& named_at);

  /// On the built-in Standard shader, or on the one that the options give.
  Material from_model(const ModelMaterial& source);
  /// Moves the material to the shader that the options give, if they give one.
  Material with_chosen_shader(Material material) const;

 private:
  Diagnostics& diagnostics_;
  ShaderLibrary shaders_;
  GuidIndex guids_;
  std::shared_ptr<const Shader> chosen_shader_;
  std::map<std::filesystem::path, Model> models_;
  std::map<std::filesystem::path, std::shared_ptr<const Texture>> images_;
  std::map<std::filesystem::path, MaterialTexture> unity_textures_;
};

}  // namespace impasto
