// What a project's ProjectSettings folder says about drawing. A file or a key that is absent has
// Unity's default.
#pragma once

#include "assets.h"

namespace impasto {

struct ProjectSettings {
  bool linear = false;
  bool static_batching = true, dynamic_batching = false;
  bool linear_light_intensity = false;
  /// `Automatic` if the project names a pipeline asset that is missing, or is not URP's.
  Pipeline pipeline = Pipeline::Builtin;
  bool has_graphics_settings = false;
  Field pipeline_asset;  ///< The reference at first, and then the fields of URP's asset.
  TransparentSort transparent_sort = TransparentSort::Default;
  std::optional<glm::vec3> sort_axis;
  bool packs_atlases = true, packs_by_tag = false;  ///< The two forms of sprite packing.
  glm::vec3 gravity{0, -9.81F, 0};
  /// Each sorting layer's place in the order, by its id. The default layer's is 0.
  std::map<std::uint32_t, int> sorting_layers;

  // Of the current quality level.
  int pixel_lights = 4, samples = 1;
  bool shadows = true;
  int shadow_map_size = 2048;
  int shadow_cascades = 4;
  float shadow_distance = 150, lod_bias = 1;
  int first_lod = 0;  ///< Finer levels are never drawn.

  std::vector<std::string> approximate;  ///< Which files could not be read, and why.

  /// Reads the transparent sort, from the graphics settings or from URP's 2D renderer.
  void read_sorting(const Field& fields);
  /// Of a renderer, a sorting group or a canvas; or of two fields with other names.
  SortingOrder order_of(const Field& layer_id, const Field& order) const;
  SortingOrder order_of(const Field& component) const {
    return order_of(component["m_SortingLayerID"], component["m_SortingOrder"]);
  }
};

/// `file` is any file of the project.
ProjectSettings read_project_settings(const std::filesystem::path& file, Assets& assets);

}  // namespace impasto
