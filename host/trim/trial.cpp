#include "trial.h"

#include <algorithm>

#include "compiled.h"
#include "outline_meshes.h"
#include "pixels.h"
#include "recount.h"
#include "trims.h"
#include "view.h"

namespace impasto {
namespace {

std::set<std::string> materials_of(std::span<const TrimmedMesh> meshes) {
  std::set<std::string> materials;
  for (const TrimmedMesh& mesh : meshes)
    materials.insert(mesh.materials.begin(), mesh.materials.end());
  return materials;
}

}  // namespace

TrimTrial::TrimTrial(Renderer& renderer, const Scene& scene, FramePlanner& planner,
                     const Frame& frame, const Capture* drawn)
    : renderer_(renderer), scene_(scene), planner_(planner), frame_(frame), drawn_(drawn) {
  if (drawn == nullptr) own_ = draw(frame);
}

bool TrimTrial::is_animated(std::span<const TrimmedMesh> meshes) const {
  Bindings times;
  set_time(times, 0);
  const std::set<std::string> materials = materials_of(meshes);
  return std::ranges::any_of(frame_.draws(), [&](const Draw* each) {
    return materials.contains(each->label.material) &&
           std::ranges::any_of(times.values,
                               [&](const auto& value) { return each->program->uses(value.first); });
  });
}

void TrimTrial::delay_shaders(std::span<const TrimmedMesh> meshes, float seconds) {
  delayed_ = materials_of(meshes);
  delay_ = seconds;
  own_ = draw(frame_);
}

Capture TrimTrial::draw(Frame frame) const {
  for (Step& step : frame.steps) {
    auto* each = std::get_if<Draw>(&step);
    if (each != nullptr && delayed_.contains(each->label.material))
      set_time(each->bindings, scene_.time + delay_);
  }
  return drawn_ != nullptr ? recount(renderer_, frame, *drawn_)
                           : renderer_.render(frame, {.count = Counting::Basic});
}

TrimSaving TrimTrial::measure(std::span<const TrimmedMesh> meshes) const {
  constexpr double kVisibleSteps = 2;
  const std::uint64_t shaded = totals_of(frame_, before()).counts[Counter::Shaded];
  TrimSaving saving{.before = shaded, .after = shaded, .complete = frame_.accounting.complete()};
  std::vector<Trim> trims;
  for (const TrimmedMesh& mesh : meshes) {
    if (!mesh.materials.empty())
      trims.push_back({std::make_shared<Mesh>(outline_mesh(mesh)), mesh.texture, mesh.sprite,
                       mesh.tiles, mesh.materials});
  }
  if (trims.empty()) return saving;
  Scene trimmed = scene_;
  apply_trims(trims, trimmed);
  Diagnostics repeated;
  const Frame frame = planner_.plan(trimmed, repeated);
  const Capture after = draw(frame);
  saving.after = totals_of(frame, after).counts[Counter::Shaded];
  const std::vector<bool> changed = changed_pixels(before(), after, kVisibleSteps);
  saving.changed_pixels = std::count(changed.begin(), changed.end(), true);

  std::map<std::string, std::int64_t> saved;
  for (const Rollup& object : roll_up(frame_, before(), Grouping::Object))
    saved[object.name] += static_cast<std::int64_t>(object.counts[Counter::Shaded]);
  for (const Rollup& object : roll_up(frame, after, Grouping::Object))
    saved[object.name] -= static_cast<std::int64_t>(object.counts[Counter::Shaded]);
  for (const auto& [name, fragments] : saved) {
    if (fragments > 0) saving.objects.push_back(name);
  }
  std::ranges::stable_sort(saving.objects, std::greater{},
                           [&](const std::string& name) { return saved.at(name); });
  return saving;
}

}  // namespace impasto
