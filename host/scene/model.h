// Model files, converted to Unity's conventions.
#pragma once

#include <filesystem>

#include "impasto/scene.h"

namespace impasto {

enum class AlphaMode { Opaque, Mask, Blend };

/// What model formats agree on about a material. Colours are sRGB.
struct ModelMaterial {
  std::string name = "default";
  glm::vec4 color{1};
  MaterialTexture color_map, normal_map, emission_map, metal_rough_map;
  glm::vec3 emission{0};
  float metallic = 0, smoothness = 0.3F, normal_scale = 1, cutoff = 0.5F;
  AlphaMode alpha = AlphaMode::Opaque;
  bool double_sided = false, unlit = false, vertex_colors = false;
};

struct Model {
  std::vector<ModelMaterial> materials;
  std::vector<Object> objects;  ///< Their submeshes index `materials`.
  std::optional<Camera> camera;
};

struct ModelRequest {
  std::filesystem::path file;
  SourceLocation named_at;
  float time = 0;
};

bool is_model(const std::filesystem::path& file);
Model load_model(const ModelRequest& request, Diagnostics& diagnostics);
Model load_gltf(const ModelRequest& request, Diagnostics& diagnostics);
Model load_obj_or_fbx(const ModelRequest& request, Diagnostics& diagnostics);

}  // namespace impasto
