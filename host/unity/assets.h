// Caches the files that a scene uses, so that each is loaded once. Also applies the "chosen shader"
// that `--shader` gives.
#pragma once

#include "model.h"
#include "serialized_file.h"
#include "shader_library.h"
#include "unity_project.h"

namespace impasto {

class Assets {
 public:
  /// The index may serve one load after another.
  Assets(const LoadOptions& options, Diagnostics& diagnostics, AssetIndex& index);

  ShaderLibrary& shaders() { return shaders_; }
  Diagnostics& diagnostics() { return diagnostics_; }
  AssetIndex& index() { return index_; }
  /// The shader that `LoadOptions::shader` puts in place of each material's own; null without it.
  const std::shared_ptr<const Shader>& override_shader() const { return override_shader_; }
  /// `LoadOptions::size`, which canvases are laid out for.
  const std::optional<glm::ivec2>& screen_size() const { return screen_size_; }
  const Model& model(ModelRequest request);
  std::shared_ptr<const Texture> image(const std::filesystem::path& file,
                                       const SourceLocation& named_at);
  /// Unlike `image`, this applies the import settings of the file's .meta file.
  const MaterialTexture& unity_texture(const std::filesystem::path& file,
                                       const SourceLocation& named_at);
  /// The texture that a reference names: an image, a render texture, one of Unity's own, or one
  /// saved as text. If it cannot be had, the result has only a `problem`, which is also a warning;
  /// `what` is how that begins.
  MaterialTexture texture(const Field& reference, const std::string& what);
  /// One of Unity's text files.
  const SerializedFile& serialized(const std::filesystem::path& file,
                                   const SourceLocation& named_at);
  /// The settings of an importer, such as TextureImporter, from the asset's .meta file. Absent if
  /// there is no such file, or it is for another importer.
  Field importer(const std::filesystem::path& asset, std::string_view name);
  /// The file that a reference points into, which is its own if it has no GUID. Throws `Error` if
  /// no asset has the GUID; `what` is what the message calls the asset.
  std::filesystem::path locate(const Field& reference, std::string_view what);

  /// The shader that a reference names: a file, or one of Unity's or URP's own. Throws `Error`.
  std::shared_ptr<const Shader> shader(const Field& reference);
  /// Gives the material the textures that its Shader Graph names, where it has none of its own.
  void add_default_textures(Material& material);

  /// Switches the material to the chosen shader, if there is one.
  Material with_override_shader(Material material);
  /// Its values, textures, keywords and queue stay.
  Material with_shader(Material material, const std::shared_ptr<const Shader>& shader);

 private:
  Diagnostics& diagnostics_;
  ShaderLibrary shaders_;
  AssetIndex& index_;
  Progress progress_;
  std::optional<glm::ivec2> screen_size_;
  std::shared_ptr<const Shader> override_shader_;
  std::map<std::filesystem::path, Model> models_;
  std::map<std::filesystem::path, std::shared_ptr<const Texture>> images_;
  std::map<std::filesystem::path, MaterialTexture> unity_textures_;
  std::map<const Node*, MaterialTexture> saved_textures_;
  std::map<std::filesystem::path, std::unique_ptr<SerializedFile>> serialized_;
};

}  // namespace impasto
