#include "document.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace impasto::viewer {
namespace {

void warn_of_lost_edit(const std::string& lost, Diagnostics& warnings) {
  warnings.push_back(
      {Severity::Warning, {}, lost + ", so its edit is neither shown nor exported", "unused"});
}

// A target's side in a draft. llvmpipe compiles a kernel again when a side of its texture becomes a
// power of two, or stops being one, which would stall a drag. So a side that would become one is
// moved up by `step`. A shadow map's side is divided by up to four, so it needs a step of 4.
int shrunk(int side, int divisor, int step = 1) {
  const auto is_power = [](int n) { return std::has_single_bit(static_cast<unsigned>(n)); };
  const int small = std::max((side + divisor / 2) / divisor, 1);
  return is_power(small) && !is_power(side) ? small + step : small;
}

}  // namespace

std::vector<MaterialKey> keys_of(const Scene& scene) {
  std::map<std::string, int> seen;
  std::vector<MaterialKey> keys;
  for (const Material& material : scene.materials)
    keys.push_back({material.name, seen[material.name]++});
  return keys;
}

Document::Document(std::filesystem::path input, LoadOptions options)
    : input_(std::move(input)), options_(std::move(options)) {}

void Document::reload() {
  files_ = {};
  current_ = false;
  const FileLog::Recording recording(files_);
  files_.add(input_);
  auto next = std::make_unique<Loaded>();
  next->scene = load_scene(input_, options_, next->warnings);
  next->home = overview_of(next->scene).camera;
  Diagnostics repeated;  // Every later plan gives them again.
  next->planner.plan(next->scene, repeated);
  own_time_ = next->scene.time;
  loaded_ = std::move(next);
  current_ = true;
}

// Moves the scene to a time. Only loading poses an animated model, so that is loaded again; the old
// materials are kept, so that their shaders stay compiled.
void Document::pose(float time) {
  Scene& scene = loaded_->scene;
  if (scene.posed && time != scene.time && current_) {
    LoadOptions options = options_;
    options.time = time;
    Diagnostics repeated;
    Scene posed = load_scene(input_, options, repeated);
    if (keys_of(posed) != keys_of(scene)) return;  // A file has changed, and a reload will follow.
    scene.objects = std::move(posed.objects);
    if (!posed.camera.automatic) loaded_->home = posed.camera;
  }
  scene.time = time;
}

Camera Document::camera_of(const Setup& setup) const {
  Camera camera = setup.camera.value_or(loaded_->home);
  camera.opaque_sort = loaded_->home.opaque_sort;
  camera.transparent_sort = loaded_->home.transparent_sort;
  return camera;
}

std::map<std::size_t, MaterialEdit> Document::edits_of(const Setup& setup,
                                                       Diagnostics& warnings) const {
  const std::vector<MaterialKey> keys = keys_of(loaded_->scene);
  std::map<std::size_t, MaterialEdit> edits;
  for (const auto& [key, edit] : setup.edits) {
    const std::size_t index = std::ranges::find(keys, key) - keys.begin();
    if (index == keys.size()) {
      warn_of_lost_edit(fmt::format("the material '{}' is gone", key.name), warnings);
      continue;
    }
    const Material& material = loaded_->scene.materials[index];
    const auto is_lost = [&](const auto& entry) {
      if (has_property(material, entry.first)) return false;
      warn_of_lost_edit(
          fmt::format("'{}' no longer has the property '{}'", material.name, entry.first),
          warnings);
      return true;
    };
    MaterialEdit& kept = edits[index] = edit;
    std::erase_if(kept.textures, is_lost);
    std::erase_if(kept.values, is_lost);
  }
  return edits;
}

void Document::apply(std::size_t index, MaterialEdit edit, EditedScene& current) {
  Material& material = current.scene.materials[index];
  if (!edit.textures.empty()) {
    const MaterialEdit textures{std::exchange(edit.textures, {})};
    auto& known = loaded_->textured[index];
    if (known.first != textures) known = {textures, edited(material, textures, current.warnings)};
    material = known.second;
  }
  material = edited(material, edit, current.warnings);
}

EditedScene Document::apply_setup(const Setup& setup) {
  const FileLog::Recording recording(files_);
  pose(setup.time.value_or(own_time_));
  EditedScene current{.scene = loaded_->scene, .warnings = loaded_->warnings};
  current.scene.camera = loaded_->home;
  current.overview = overview_of(current.scene);
  current.scene.camera = camera_of(setup);
  for (const auto& [index, edit] : edits_of(setup, current.warnings)) apply(index, edit, current);
  return current;
}

std::string Document::scene_file(const Setup& setup, const std::filesystem::path& folder) const {
  const Scene& loaded = loaded_->scene;
  const Scene shown{.width = loaded.width,
                    .height = loaded.height,
                    .time = setup.time.value_or(own_time_),
                    .camera = camera_of(setup),
                    .materials = loaded.materials};
  Diagnostics repeated;
  return edited_scene_file(input_, options_, shown, edits_of(setup, repeated), folder);
}

Frame Document::plan(Scene scene, int divisor, Diagnostics& diagnostics) {
  const FileLog::Recording recording(files_);
  scene.width = shrunk(scene.width, divisor);
  scene.height = shrunk(scene.height, divisor);
  for (Light& light : scene.lights) {
    const auto side = static_cast<unsigned>(light.shadow_map_size);
    // A side that is a power of two stays one, for the reason given at `shrunk`.
    light.shadow_map_size = shrunk(
        light.shadow_map_size,
        std::has_single_bit(side) ? std::bit_floor(static_cast<unsigned>(divisor)) : divisor, 4);
  }
  return loaded_->planner.plan(scene, diagnostics);
}

}  // namespace impasto::viewer
