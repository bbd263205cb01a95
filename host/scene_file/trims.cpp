#include "trims.h"

#include <fmt/core.h>

#include "cutting.h"
#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "particle_system.h"
#include "tilemap.h"

namespace impasto {
namespace {

bool is_whole_quad(const Mesh& mesh) {
  constexpr double kSlack = 1e-4;
  return mesh.triangle_count() == 2 && std::abs(uv_area(mesh) - 1) < kSlack && is_card(mesh) &&
         std::ranges::all_of(mesh[Attribute::Uv0], [](const glm::vec4& uv) {
           return (uv.x == 0 || uv.x == 1) && (uv.y == 0 || uv.y == 1);
         });
}

void add_particle_card(const Object& object, Card card, std::vector<Card>& cards) {
  using Mode = RendererModule::Mode;
  card.use = TrimUse::Particles;
  card.material = object.submeshes[0].material;
  if (object.outline) card.area = uv_area(*object.outline);
  if (object.effect) {
    const ParticleSystem& system = object.effect->systems[object.system];
    if (system.renderer.mode == Mode::Mesh || system.renderer.mode == Mode::None) return;
    if (system.texture_sheet) card.tiles = system.texture_sheet->tiles;
    card.is_stretched = system.renderer.mode == Mode::Stretched;
  }
  cards.push_back(card);
}

// The same file under any spelling of its path.
class TextureNames {
 public:
  const std::string& of(const std::string& file) {
    const auto [entry, is_new] = known_.try_emplace(file, file);
    std::error_code ignored;
    if (is_new && !is_built_in_texture(file))
      entry->second = utf8(weakly_canonical(absolute(utf8_path(file), ignored), ignored));
    return entry->second;
  }

 private:
  std::map<std::string, std::string> known_;
};

}  // namespace

std::vector<Card> cards_of(const Scene& scene) {
  std::vector<Card> cards;
  std::map<const Mesh*, bool> quads;
  const auto add_sprite_card = [&](Card card, const Mesh& mesh, const SpriteRect& rect) {
    card.rect = rect;
    card.area = uv_area(mesh) / ((rect.high.x - rect.low.x) * (rect.high.y - rect.low.y));
    if (is_card(mesh)) cards.push_back(std::move(card));
  };
  for (std::size_t index = 0; index < scene.objects.size(); ++index) {
    const Object& object = scene.objects[index];
    if (object.submeshes.empty() || object.line) continue;
    if (object.particles || object.effect) {
      add_particle_card(object, {index}, cards);
      continue;
    }
    for (std::size_t i = 0; object.tilemap && i < object.tilemap->sprites.size(); ++i) {
      const TileSprite& sprite = object.tilemap->sprites[i];
      if (sprite.rect)
        add_sprite_card({index, i, sprite.material, TrimUse::Sprite}, sprite.mesh, *sprite.rect);
    }
    for (std::size_t i = 0; !object.tilemap && i < object.submeshes.size(); ++i) {
      const Submesh& submesh = object.submeshes[i];
      if (!submesh.mesh) continue;
      if (submesh.sprite) {
        add_sprite_card(
            {index, i, submesh.material, submesh.graphic ? TrimUse::Image : TrimUse::Sprite},
            *submesh.mesh, *submesh.sprite);
      } else if (object.content == Content::Mesh) {
        const auto [known, is_new] = quads.try_emplace(submesh.mesh.get());
        if (is_new) known->second = is_whole_quad(*submesh.mesh);
        if (known->second) cards.push_back({index, i, submesh.material});
      }
    }
  }
  return cards;
}

std::vector<bool> apply_trims(std::span<const Trim> trims, Scene& scene) {
  TextureNames names;
  std::multimap<std::pair<std::string, std::string>, std::size_t> by_picture;
  for (std::size_t i = 0; i < trims.size(); ++i)
    by_picture.emplace(std::pair(names.of(trims[i].texture), trims[i].sprite), i);
  const auto trim_for = [&](const Card& card) -> const Trim* {
    const Material& material = scene.materials.at(card.material);
    for (const auto& [property, map] : material.textures) {
      if (map.file.empty()) continue;
      for (auto [at, end] = by_picture.equal_range({names.of(map.file), card.rect.name}); at != end;
           ++at) {
        const Trim& trim = trims[at->second];
        if (trim.tiles == card.tiles &&
            (trim.materials.empty() || trim.materials.contains(material.name)))
          return &trim;
      }
    }
    return nullptr;
  };

  std::vector<bool> used(trims.size());
  std::map<std::size_t, std::shared_ptr<Tilemap>> tilemaps;
  // The old mesh is kept alive with the new, so that no other can take its address.
  std::map<std::pair<std::shared_ptr<const Mesh>, const Trim*>, std::shared_ptr<const Mesh>> cut;
  for (const Card& card : cards_of(scene)) {
    const Trim* trim = trim_for(card);
    if (trim == nullptr) continue;
    used[trim - trims.data()] = true;
    if (card.is_stretched || uv_area(*trim->outline) >= card.area) continue;
    Object& object = scene.objects[card.object];
    const Area rect{card.rect.low, card.rect.high};
    if (card.use == TrimUse::Particles) {
      object.outline = trim->outline;
    } else if (object.tilemap) {
      std::shared_ptr<Tilemap>& own = tilemaps[card.object];
      if (!own) object.tilemap = own = std::make_shared<Tilemap>(*object.tilemap);
      own->sprites[card.part].mesh = cut_card(own->sprites[card.part].mesh, rect, *trim->outline);
    } else {
      std::shared_ptr<const Mesh>& mesh = object.submeshes[card.part].mesh;
      std::shared_ptr<const Mesh>& made = cut[{mesh, trim}];
      if (!made) made = std::make_shared<Mesh>(cut_card(*mesh, rect, *trim->outline));
      mesh = made;
    }
  }
  return used;
}

void read_trims(const YamlValue& list, const std::filesystem::path& folder, Assets& assets,
                Scene& scene) {
  constexpr std::uint32_t kMostTriangles = 1000;
  const std::vector<YamlValue> items = list.items();
  std::vector<Trim> trims;
  for (const YamlValue& item : items) {
    item.allow_keys({"mesh", "texture", "sprite", "tiles", "materials"});
    const YamlValue mesh = item.at("mesh"), texture = item.at("texture");
    if (!is_model(mesh.path(folder))) mesh.fail_expecting("a model's file");
    const std::vector<Object>& parts = assets.model({mesh.path(folder), mesh.where()}).objects;
    Trim& trim = trims.emplace_back();
    if (parts.size() == 1 && parts[0].submeshes.size() == 1)
      trim.outline = parts[0].submeshes[0].mesh;
    if (!trim.outline || !(uv_area(*trim.outline) > 0) ||
        trim.outline->triangle_count() > kMostTriangles)
      mesh.fail_expecting(
          fmt::format("one mesh with UVs, of at most {} triangles", kMostTriangles));
    trim.texture =
        is_built_in_texture(texture.text()) ? texture.text() : utf8(texture.path(folder));
    if (const auto v = item["sprite"]) trim.sprite = v->text();
    if (const auto v = item["tiles"])
      trim.tiles = glm::clamp(v->vec2(), 1.0F, float{limits::kMaxSide});
    for (const YamlValue& name :
         item["materials"] ? item.at("materials").items() : std::vector<YamlValue>{})
      trim.materials.insert(name.text());
  }
  const std::vector<bool> used = apply_trims(trims, scene);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!used[i])
      warn(assets.diagnostics(), items[i].where(),
           "no quad, sprite or particle system has this texture and material", "unused");
  }
}

}  // namespace impasto
