// Loads glTF, OBJ and FBX files into one common form, in Unity's conventions.
#pragma once

#include <filesystem>

#include "impasto/scene.h"

namespace impasto {

/// The rule of a warning that some of a model's geometry could not be read.
inline constexpr const char* kLeftOutRule = "left-out";

enum class AlphaMode { Opaque, Mask, Blend };

/// The streams that hold each map's coordinates, where a material's maps do not share theirs.
inline constexpr Attribute kOcclusionMapUvs = Attribute::Uv4, kNormalMapUvs = Attribute::Uv5,
                           kEmissionMapUvs = Attribute::Uv6, kGlossMapUvs = Attribute::Uv7;

/// A material in the terms that all the model formats share. Colours are sRGB.
struct ModelMaterial {
  std::string name = "default";
  glm::vec4 color{1};
  MaterialTexture color_map, normal_map, emission_map, occlusion_map;
  /// Roughness in green and metallic in blue. If `specular` is set, it holds the specular colour in
  /// RGB and smoothness in alpha instead.
  MaterialTexture gloss_map;
  glm::vec3 emission{0};
  std::optional<glm::vec3> specular;  ///< In place of `metallic`.
  float metallic = 0, smoothness = 0.3F, normal_scale = 1, occlusion = 1, cutoff = 0.5F;
  AlphaMode alpha = AlphaMode::Opaque;
  /// `own_map_uvs` means that the maps read the separate streams above, rather than all UV set 0.
  bool double_sided = false, unlit = false, vertex_colors = false, own_map_uvs = false;
};

struct Model {
  std::vector<ModelMaterial> materials;
  std::vector<Object> objects;  ///< Their submeshes index `materials`.
  std::optional<Camera> camera;
  bool posed = false;  ///< The file has an animation, so the objects depend on the requested time.
  std::vector<LeftOut> left_out;  ///< Geometry that the file holds but that could not be read.
};

/// Callbacks that ask the surrounding Unity project about an OBJ or FBX file. host/unity supplies
/// them, so that this layer does not depend on it.
struct ModelProject {
  /// The scale to import the file at, given its own unit in metres.
  float (*import_scale)(const std::filesystem::path& file, float metres, Diagnostics&) = nullptr;
  /// Finds a texture by file name anywhere in the project, preferring the nearest to the file
  /// `user`.
  std::optional<std::filesystem::path> (*find_texture)(const std::string& name,
                                                       const std::filesystem::path& user) = nullptr;
};

struct ModelRequest {
  std::filesystem::path file;
  SourceLocation named_at;  ///< Where the user's input names the file, for errors.
  float time = 0;           ///< When to pose the animation, in seconds.
  ModelProject project;
};

bool is_model(const std::filesystem::path& file);
/// Picks one of the readers below by the file's extension, and checks its result. Throws `Error`.
Model load_model(const ModelRequest& request, Diagnostics& diagnostics);
Model load_gltf(const ModelRequest& request, Diagnostics& diagnostics);
Model load_obj(const ModelRequest& request, Diagnostics& diagnostics);
Model load_fbx(const ModelRequest& request, Diagnostics& diagnostics);

/// Sets the map's texture, or its `problem` if `image` is null. `what` names the image.
void set_image(MaterialTexture& map, std::shared_ptr<const Texture> image, const std::string& what);

/// Each fails if the number is past its limit. `check_scene_triangles` is for a whole scene.
void check_draws(std::uint64_t objects, const SourceLocation& where);
void check_mesh_triangles(std::uint64_t triangles, const SourceLocation& where);
void check_scene_triangles(std::uint64_t triangles, const SourceLocation& where);

}  // namespace impasto
