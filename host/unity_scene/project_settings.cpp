#include "project_settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "files.h"
#include "geometry.h"
#include "saved_texture.h"
#include "urp_reader.h"

namespace impasto {
namespace {

void read_player(const Field& player, ProjectSettings& settings) {
  settings.linear = player["m_ActiveColorSpace"].flag();
  for (const Field& target : player["m_BuildTargetBatching"].children()) {
    if (target["m_BuildTarget"].text() != "Standalone") continue;
    settings.static_batching = target["m_StaticBatching"].flag(true);
    settings.dynamic_batching = target["m_DynamicBatching"].flag();
  }
}

void read_graphics(const Field& graphics, ProjectSettings& settings) {
  settings.linear_light_intensity = graphics["m_LightsUseLinearIntensity"].flag();
  settings.pipeline_asset = graphics["m_CustomRenderPipeline"];
  settings.has_graphics_settings = true;
  settings.read_sorting(graphics);
}

void read_quality(const Field& quality, ProjectSettings& settings) {
  const std::vector<Field> levels = quality["m_QualitySettings"].children();
  if (levels.empty()) return;
  const Field level =
      levels[quality["m_CurrentQuality"].integer(0, 0, static_cast<int>(levels.size()) - 1)];
  settings.pixel_lights = level["pixelLightCount"].integer(settings.pixel_lights, 0, INT32_MAX);
  settings.samples = samples_in(level["antiAliasing"]);
  settings.shadows = level["shadows"].flag(true);
  settings.shadow_map_size = 512 << level["shadowResolution"].integer(2, 0, 3);
  settings.shadow_cascades = level["shadowCascades"].integer(settings.shadow_cascades, 1, 4);
  settings.shadow_distance = level["shadowDistance"].number(settings.shadow_distance);
  settings.lod_bias = level["lodBias"].number(1);
  settings.first_lod = level["maximumLODLevel"].integer(0, 0, 7);
  if (!level["customRenderPipeline"].reference().is_null())
    settings.pipeline_asset = level["customRenderPipeline"];
}

void read_tags(const Field& tags, ProjectSettings& settings) {
  for (int place = 0; const Field& layer : tags["m_SortingLayers"].children())
    settings.sorting_layers[static_cast<std::uint32_t>(layer["uniqueID"].integer())] = place++;
  const int usual = settings.sorting_layers[0];
  for (auto& layer : settings.sorting_layers) layer.second -= usual;
}

void read_physics(const Field& physics, ProjectSettings& settings) {
  settings.gravity = physics["m_Gravity"].vec3(settings.gravity);
}

void read_editor(const Field& editor, ProjectSettings& settings) {
  const std::int64_t packer = editor["m_SpritePackerMode"].integer(4);
  settings.packs_by_tag = packer == 1 || packer == 2;
  settings.packs_atlases = packer > 2;
}

}  // namespace

void ProjectSettings::read_sorting(const Field& fields) {
  const Field mode = fields["m_TransparencySortMode"];
  transparent_sort = mode.choice(TransparentSort::Default, TransparentSort::Orthographic);
  sort_axis.reset();
  if (mode.integer() == 3)
    sort_axis = unit_or(fields["m_TransparencySortAxis"].vec3({0, 0, 1}), {0, 0, 1});
}

SortingOrder ProjectSettings::order_of(const Field& layer_id, const Field& order) const {
  const auto layer = sorting_layers.find(static_cast<std::uint32_t>(layer_id.integer()));
  return {layer != sorting_layers.end() ? layer->second : 0, order.integer(0, -32768, 32767)};
}

ProjectSettings read_project_settings(const std::filesystem::path& file, Assets& assets) {
  ProjectSettings settings;
  const std::filesystem::path project = asset_root(file).parent_path();
  for (const auto& [name, read] : {std::pair{"ProjectSettings", &read_player},
                                   {"GraphicsSettings", read_graphics},
                                   {"QualitySettings", read_quality},
                                   {"TagManager", read_tags},
                                   {"EditorSettings", read_editor},
                                   {"DynamicsManager", read_physics}}) {
    const std::filesystem::path path =
        resolve_path(project, fmt::format("ProjectSettings/{}.asset", name));
    try {
      if (std::error_code error; exists(path, error))
        read(assets.serialized(path, {}).root(), settings);
    } catch (const Error& error) {
      const Diagnostic& cause = error.diagnostic();
      warn(assets.diagnostics(), cause.where, cause.message + "; Unity's defaults are taken",
           cause.rule, cause.hint);
      settings.approximate.push_back(
          fmt::format("{}.asset could not be read, so Unity's defaults are taken", name));
    }
  }
  read_pipeline_asset(settings, assets);
  return settings;
}

}  // namespace impasto
