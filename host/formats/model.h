// Loads glTF, OBJ and FBX files into one common form, in Unity's conventions.
#pragma once

#include <filesystem>
#include <functional>

#include "impasto/scene.h"
#include "skinning.h"

namespace impasto {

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
  std::string color_map_name;  ///< The colour map's file, without its folder or extension.
};

/// One node of a model, as Unity makes a GameObject of it.
struct ModelNode {
  std::string name;
  std::optional<std::size_t> parent;  ///< An earlier node.
  glm::mat4 transform{1};             ///< To its parent's space.
  std::vector<Submesh> submeshes;     ///< In its own space, and at the import's scale.
  std::vector<Rig> rigs;              ///< One for each submesh, or none.
  std::vector<std::string> bones;     ///< The names of the nodes that its rigs' bones are.
  std::vector<glm::mat4> bind_poses;  ///< From its space to each bone's.
};

struct Model {
  std::vector<ModelMaterial> materials;
  std::vector<Object> objects;  ///< Their submeshes index `materials`.
  std::optional<Camera> camera;
  bool posed = false;  ///< The file has an animation, so the objects depend on the requested time.
  std::vector<LeftOut> left_out;  ///< Geometry that the file holds but that could not be read.
  /// Filled only for `ModelRequest::as_prefab`, and then `objects` is not.
  std::vector<ModelNode> nodes;
  bool lone_node_is_root = false;  ///< Unity makes a single top node the prefab's root.
  bool has_cameras_or_lights = false;
};

/// The import settings that act on each mesh.
struct MeshImport {
  float smoothing_angle = 60;       ///< In degrees, for the normals that are worked out.
  bool calculates_normals = false;  ///< The file's own normals are not used.
  bool swaps_uvs = false;           ///< The first two sets change places.
};

/// What the surrounding Unity project says of an OBJ or FBX file. host/unity supplies it, so that
/// this layer does not depend on that one.
struct ModelProject {
  float scale = 1;
  bool converts_units = true;  ///< The file's own unit is turned into metres.
  MeshImport meshes;
  /// Finds a texture by file name anywhere in the project, preferring the nearest to the file
  /// `user`.
  std::function<std::optional<std::filesystem::path>(const std::string& name,
                                                     const std::filesystem::path& user)>
      find_texture;
  /// The texture as Unity imports it; null if it has no import settings.
  std::function<const MaterialTexture*(const std::filesystem::path& file,
                                       const SourceLocation& named_at)>
      imported_texture;
};

struct ModelRequest {
  std::filesystem::path file;
  SourceLocation named_at;  ///< Where the user's input names the file, for errors.
  float time = 0;           ///< When to pose the animation, in seconds.
  ModelProject project;
  bool as_prefab = false;  ///< Asks for the hierarchy of nodes, in place of placed objects.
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
