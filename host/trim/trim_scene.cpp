// Outlines for a scene: one for each picture that its cards show, checked by drawing with them.
#include <fmt/core.h>

#include <algorithm>

#include "card_draws.h"
#include "compiled.h"
#include "fail.h"
#include "outline_meshes.h"
#include "trial.h"
#include "trims.h"

namespace impasto {
namespace {

// One way in which a picture is read.
struct Reading {
  const MaterialTexture* map;
  Showing showing;
  Area uv;  ///< Of the whole card, in the texture.

  auto key() const {
    return std::tuple(map->texture.get(), showing, map->sampler, uv.low.x, uv.low.y, uv.high.x,
                      uv.high.y);
  }
  bool operator<(const Reading& other) const { return key() < other.key(); }
};

// The cards that show a picture through one material.
struct MaterialCards {
  LevelAreas levels;
  std::set<std::string> objects;
};

struct CardPicture {
  TrimmedMesh mesh;
  std::set<Reading> readings;
  std::map<std::string, MaterialCards> materials;
  std::set<std::string> unfit;  ///< Materials that it cannot be cut under.
  double largest_area = 0;      ///< That any of its cards has now.
  bool is_stretched = false;
};

// Whether the draw gives a card its look. Shadows, further lights and depth passes follow that.
bool is_main_draw(const Frame& frame, const Draw& draw) {
  const bool to_camera =
      frame.is_output(draw) || frame.targets[draw.target].name.starts_with("render_texture");
  return to_camera && draw.label.material_index && !draw.label.light && !draw.label.skybox &&
         (draw.state.color_mask != 0 || draw.state.stencil.writes());
}

// A frame that shows each of the materials on a quad, to learn how the scene would draw them.
Frame with_a_quad_each(Scene scene, const std::set<std::size_t>& materials, FramePlanner& planner) {
  scene.objects.clear();
  scene.cameras.clear();
  scene.camera = {};
  for (const std::size_t material : materials) {
    scene.materials[material].may_fail = true;
    scene.objects.push_back({.submeshes = {{primitive_mesh("quad"), material}}});
  }
  Diagnostics ignored;
  return planner.plan(scene, ignored);
}

class Survey {
 public:
  Survey(const Scene& scene, const Frame& frame) : scene_(scene), frame_(frame) {
    for (const Draw* draw : frame.draws()) {
      if (!is_main_draw(frame, *draw)) continue;
      const std::size_t material = draw->label.material_index.value_or(0);
      own_draws_[{draw->label.instance, material}].push_back(draw);
      passes_[material].try_emplace(draw->label.pass, draw);
    }
  }

  void add_undrawn(FramePlanner& planner) {
    std::set<std::size_t> missing;
    for (const Card& card : cards_) {
      if (!passes_.contains(card.material)) missing.insert(card.material);
    }
    if (missing.empty()) return;
    undrawn_ = with_a_quad_each(scene_, missing, planner);
    for (const Draw* draw : undrawn_.draws()) {
      if (is_main_draw(undrawn_, *draw))
        passes_[draw->label.material_index.value_or(0)].try_emplace(draw->label.pass, draw);
    }
  }

  std::vector<CardPicture> pictures() && {
    for (const Card& card : cards_) {
      if (passes_.contains(card.material)) add(card);
    }
    std::vector<CardPicture> found;
    for (auto& entry : pictures_) found.push_back(std::move(entry.second));
    return found;
  }

 private:
  void add(const Card& card) {
    constexpr float kMostRepeats = 8;
    const Material& material = scene_.materials[card.material];
    const std::map<int, const Draw*>& passes = passes_.at(card.material);
    const auto* shaping = shaping_texture(material, *passes.begin()->second);
    if (shaping == nullptr) return;
    const auto& [name, map] = *shaping;
    const bool tiles = passes.begin()->second->program->uses(name + "_ST");
    const glm::vec2 scale = tiles ? map.tiling : glm::vec2(1),
                    offset = tiles ? map.offset : glm::vec2(0);
    const Area uv{card.rect.low * scale + offset, card.rect.high * scale + offset};
    bool fits = glm::all(glm::lessThanEqual(glm::abs(glm::vec4(uv.low, uv.high)),
                                            glm::vec4(kMostRepeats))) &&
                scale.x * scale.y != 0;
    std::vector<Reading> readings;
    for (const auto& [pass, draw] : passes) {
      const auto [known, is_new] = showings_.try_emplace(draw);
      // A stand-in quad is a mesh, and must be read as the sprite that it stands for.
      if (is_new) {
        Draw as_card = *draw;
        as_card.label.content = scene_.objects[card.object].content;
        known->second = showing_in(as_card, material, *map.texture);
      }
      if (const std::optional<Showing>& showing = known->second) {
        readings.push_back({&map, *showing, uv});
      } else {
        fits = false;
      }
    }
    CardPicture& picture = pictures_[{map.file, card.rect.name, card.tiles.x, card.tiles.y}];
    TrimmedMesh& mesh = picture.mesh;
    if (mesh.texture.empty()) mesh = {map.file, card.rect.name, card.tiles};
    // Most solid quads are walls, which nobody wants to hear of.
    if (card.use != TrimUse::Quad || fits || passes.begin()->second->state.blend.enabled())
      mesh.uses.insert(card.use);
    if (!fits) {
      picture.unfit.insert(material.name);
      return;
    }
    picture.readings.insert(readings.begin(), readings.end());
    picture.is_stretched |= card.is_stretched;
    if (card.is_stretched) return;
    picture.largest_area = std::max(picture.largest_area, card.area);
    MaterialCards& cards = picture.materials[material.name];
    cards.objects.insert(scene_.objects[card.object].name);
    if (!map.sampler.mipmaps) return;
    for (const Draw* draw : own_draws_[{card.object, card.material}])
      cards.levels.add(frame_, *draw, scale * glm::vec2(map.texture->width, map.texture->height),
                       map.sampler.filter);
  }

  const Scene& scene_;
  const Frame& frame_;
  const std::vector<Card> cards_ = cards_of(scene_);
  Frame undrawn_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<const Draw*>>
      own_draws_;                                             // By object and material.
  std::map<std::size_t, std::map<int, const Draw*>> passes_;  // By material: one draw of each pass.
  std::map<const Draw*, std::optional<Showing>> showings_;
  std::map<std::tuple<std::string, std::string, int, int>, CardPicture> pictures_;
};

class SceneTrimmer {
 public:
  SceneTrimmer(Renderer& renderer, const Scene& scene, FramePlanner& planner,
               const TrimOptions& options)
      : renderer_(renderer),
        scene_(scene),
        planner_(planner),
        options_(options),
        frame_(plan(scene)) {}

  Trimming run(const Capture* drawn) {
    Survey survey(scene_, frame_);
    if (drawn == nullptr) survey.add_undrawn(planner_);
    std::vector<CardPicture> pictures = std::move(survey).pictures();
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      if (options_.progress) options_.progress("finding outlines", i, pictures.size());
      fit(pictures[i]);
    }
    name_files(result_.meshes);
    TrimTrial trial(renderer_, scene_, planner_, frame_, drawn);
    const std::span meshes(result_.meshes);
    result_.saving = trial.measure(meshes);
    bool withdrawn = withdraw_harmful(trial, meshes, *result_.saving);
    // No round period brings both of these back to the frame's own time.
    for (const float seconds : {0.37F, 2.93F}) {
      if (!trial.is_animated(meshes)) break;
      TrimTrial later = trial;
      later.delay_shaders(meshes, seconds);
      withdrawn |= withdraw_harmful(later, meshes, later.measure(meshes));
    }
    if (withdrawn) result_.saving = trial.measure(meshes);
    return std::move(result_);
  }

 private:
  Frame plan(const Scene& scene) const {
    Diagnostics repeated;
    return planner_.plan(scene, repeated);
  }

  void tell(const TrimmedMesh& mesh, const std::string& what, std::string hint = {}) {
    warn(result_.findings, {mesh.texture}, picture_name(mesh) + ' ' + what, "trim",
         std::move(hint));
  }

  // Pictures come in the order of their textures, so only the latest texture's are kept.
  VisibleTexels& visible_in(const Reading& reading) {
    const Texture* texture = reading.map->texture.get();
    if (!visible_.empty() && visible_.begin()->first.first != texture) visible_.clear();
    return visible_.try_emplace({texture, reading.showing}, *texture, reading.showing)
        .first->second;
  }

  std::vector<Area> parts_of(const CardPicture& picture, int last_level) {
    std::vector<Area> parts;
    for (const Reading& reading : picture.readings) {
      const glm::vec2 texels(reading.map->texture->width, reading.map->texture->height);
      for (const Area& frame : frames_of(reading.uv, picture.mesh.tiles)) {
        const int least = last_level_for(glm::abs(frame.size()) * texels, options_.smallest);
        visible_in(reading).add_parts(frame, reading.map->sampler, std::max(least, last_level),
                                      parts);
      }
    }
    return parts;
  }

  // Small cards read blurred levels, and so need a wide outline. It may save more to leave their
  // material whole, and cut the large ones closely. Returns the last level to fit.
  int best_level(const CardPicture& picture) {
    std::map<int, double> areas;
    for (const auto& [name, cards] : picture.materials)
      areas[cards.levels.last_level()] += cards.levels.total();
    int best = areas.empty() ? 0 : areas.rbegin()->first;
    double drawn = 0, most_saved = 0;
    for (const auto& [level, area] : areas) {
      drawn += area;
      TrimmedMesh trial;
      const std::vector<Area> parts =
          areas.size() > 1 ? parts_of(picture, level) : std::vector<Area>{};
      if (parts.empty() || !fit_outline(parts, options_.vertices, trial)) continue;
      const double saved = drawn * (picture.largest_area - trial.area);
      if (saved < most_saved) continue;
      most_saved = saved;
      best = level;
    }
    return best;
  }

  void fit(CardPicture& picture) {
    TrimmedMesh& mesh = picture.mesh;
    for (const std::string& material : picture.unfit) {
      picture.materials.erase(material);
      if (!mesh.uses.empty())
        tell(mesh,
             fmt::format("is left whole under '{}', where its clear texels have an effect",
                         material),
             "that material is solid, writes depth or stencil without clipping, or repeats the "
             "texture");
    }
    if (picture.readings.empty()) return;
    const int level = best_level(picture);
    const std::vector<Area> parts = parts_of(picture, level);
    if (parts.empty()) return tell(mesh, "shows nothing", "turn off what is drawn with it");
    if (!fit_outline(parts, options_.vertices, mesh))
      return tell(mesh, "is left whole, since no triangle within its quad holds it",
                  "give --vertices 4 or more");
    if (picture.is_stretched)
      tell(mesh, "is left whole on stretched particles, since Unity cannot stretch a mesh",
           "crop the image to what shows, and make those particles smaller by as much");
    for (const auto& [material, cards] : picture.materials) {
      result_.fitted.insert(cards.objects.begin(), cards.objects.end());
      if (cards.levels.last_level() > level || mesh.area >= kWorthACut * picture.largest_area)
        continue;
      mesh.materials.insert(material);
      mesh.objects.insert(cards.objects.begin(), cards.objects.end());
    }
    result_.meshes.push_back(std::move(mesh));
  }

  // A shader may move its UVs, or add to the texture. Only drawing shows that, as more changed
  // pixels than rounding explains. Halves the meshes until it has the ones to blame, and makes each
  // the whole quad. Returns whether there was any.
  bool withdraw_harmful(const TrimTrial& trial, std::span<TrimmedMesh> meshes,
                        const TrimSaving& saving) {
    constexpr std::uint64_t kStrayPixels = 16, kSavedForEachStray = 2000;
    if (saving.changed_pixels <=
        kStrayPixels + (saving.before - std::min(saving.before, saving.after)) / kSavedForEachStray)
      return false;
    if (meshes.size() > 1) {
      const auto first = meshes.first(meshes.size() / 2), second = meshes.subspan(first.size());
      const bool in_first = withdraw_harmful(trial, first, trial.measure(first));
      return withdraw_harmful(trial, second, trial.measure(second)) || in_first;
    }
    TrimmedMesh& mesh = meshes[0];
    tell(mesh,
         fmt::format("is left whole, since its outline would change {} pixels",
                     saving.changed_pixels),
         "its shader may move the UVs; or it has no mipmaps and is drawn very small, where "
         "rounding shows");
    mesh = {mesh.texture, mesh.sprite, mesh.tiles, mesh.file, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    return true;
  }

  Renderer& renderer_;
  const Scene& scene_;
  FramePlanner& planner_;
  const TrimOptions& options_;
  const Frame frame_;
  std::map<std::pair<const Texture*, Showing>, VisibleTexels> visible_;
  Trimming result_;
};

}  // namespace

Trimming trim_scene(Renderer& renderer, const Scene& scene, FramePlanner& planner,
                    const TrimOptions& options, const Capture* drawn) {
  validate(options);
  return SceneTrimmer(renderer, scene, planner, options).run(drawn);
}

Trimming trim_material(Renderer& renderer, Scene scene, const TrimOptions& options) {
  scene.objects = {{.submeshes = {{primitive_mesh("quad"), 0}}}};
  FramePlanner planner;
  Trimming trimming = trim_scene(renderer, scene, planner, options);
  trimming.saving.reset();
  for (TrimmedMesh& mesh : trimming.meshes) {
    mesh.uses.insert(TrimUse::Particles);
    mesh.objects.clear();
  }
  return trimming;
}

}  // namespace impasto
