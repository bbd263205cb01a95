#include "sprite_assets.h"

#include <fmt/core.h>

#include <charconv>
#include <cstring>

#include "built_in_sprites.h"
#include "fail.h"
#include "impasto/limits.h"
#include "os_paths.h"
#include "outlines.h"

namespace impasto {
namespace {

glm::vec2 pivot_of(const Field& alignment, const Field& custom) {
  // The centre; the top row; left and right; the bottom row.
  constexpr std::array<glm::vec2, 9> kPivots = {
      {{0.5F, 0.5F}, {0, 1}, {0.5F, 1}, {1, 1}, {0, 0.5F}, {1, 0.5F}, {0, 0}, {0.5F, 0}, {1, 0}}};
  const auto choice = static_cast<std::size_t>(alignment.integer(0, 0, kPivots.size()));
  return choice < kPivots.size() ? kPivots.at(choice) : custom.vec2(kPivots[0]);
}

// The mesh that Unity's Skinning Editor saves, in pixels from the sprite's bottom left.
std::vector<glm::vec2> saved_triangles(const Field& shape, const Sprite& sprite) {
  const std::vector<Field> vertices = shape["vertices"].children();
  const std::string bytes = vertices.empty() ? "" : shape["indices"].bytes();
  std::vector<std::uint32_t> indices(bytes.size() / 12 * 3);
  std::vector<glm::vec2> triangles;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    std::memcpy(&indices[i], &bytes[4 * i], 4);
    if (indices[i] >= vertices.size()) shape["indices"].fail_expecting("indices of its vertices");
    triangles.push_back(vertices[indices[i]].vec2() / sprite.size);
  }
  return triangles;
}

// A custom outline is saved in pixels from the sprite's middle.
Outline saved_outline(const Field& shape, const Sprite& sprite) {
  Outline outline;
  std::size_t corners = 0;
  for (const Field& path : shape["outline"].children()) {
    if ((corners += path.size()) > limits::kMaxOutlineCorners)
      fail(path.where(),
           fmt::format("this outline is over the limit of {} corners", limits::kMaxOutlineCorners),
           "limit");
    outline.emplace_back();
    for (const Field& point : path.children())
      outline.back().push_back(point.vec2() / sprite.size + 0.5F);
  }
  return outline;
}

// A GPU rounds a texture coordinate to 1/256 of a texel before it picks the nearest texel. Pixel
// art often has pixel centres exactly between two texels, where a driver that does not round would
// pick by the last bit of an interpolation. Half of that step, added here, rounds on every driver.
glm::vec2 rounding_offset(const MaterialTexture& map) {
  if (map.sampler.filter != Filter::Point) return {};
  return 1.0F / 512 / glm::vec2(map.texture->width, map.texture->height);
}

void give_mesh(Sprite& sprite, const Field& importer, const Field& shape) {
  constexpr float kLeastTight = 32;  // Unity keeps a smaller sprite as a quad.
  if (!importer || !importer["spriteMeshType"].flag(true)) return;
  sprite.triangles = saved_triangles(shape, sprite);
  if (sprite.triangles.empty()) sprite.triangles = triangulate(saved_outline(shape, sprite));
  const Texture& texture = *sprite.texture.texture;
  if (!sprite.triangles.empty() || std::max(sprite.size.x, sprite.size.y) < kLeastTight ||
      texture.format != TexelFormat::Rgba8)
    return;
  const glm::vec2 offset = rounding_offset(sprite.texture);
  const Outline outline = trace_outline(texture, {sprite.uv.low - offset, sprite.uv.high - offset},
                                        importer["spriteExtrude"].number(1, 0, 32));
  const auto is_corner = [](const glm::vec2& point) { return glm::fract(point) == glm::vec2(0); };
  if (outline.size() == 1 && outline[0].size() == 4 && std::ranges::all_of(outline[0], is_corner))
    return;
  sprite.triangles = triangulate(outline);
  sprite.is_traced = true;
}

}  // namespace

Field SpriteAssets::entry_of(const Field& importer, std::int64_t id) {
  const bool is_new = !sheets_.contains(&importer.node());
  std::map<std::int64_t, Field>& sheet = sheets_[&importer.node()];
  if (is_new) {
    // Where an entry has no id of its own, one of three tables gives it by its name.
    std::map<std::string_view, Field> by_name;
    for (const Field& entry : importer["spriteSheet"]["sprites"].children()) {
      by_name.emplace(entry["name"].text(), entry);
      if (entry["internalID"].integer() != 0) sheet.emplace(entry["internalID"].integer(), entry);
    }
    const auto list = [&](std::int64_t listed, std::string_view name) {
      if (by_name.contains(name)) sheet.emplace(listed, by_name.at(name));
    };
    for (const Field& row : importer["fileIDToRecycleName"].children()) {
      std::int64_t listed = 0;
      std::from_chars(row.key().data(), row.key().data() + row.key().size(), listed);
      list(listed, row.text());
    }
    for (const Field& row : importer["internalIDToNameTable"].children())
      list(row["first"]["213"].integer(), row["second"].text());
    for (const Field& row : importer["spriteSheet"]["nameFileIdTable"].children())
      list(row.integer(), row.key());
  }
  const auto found = sheet.find(id);
  return found != sheet.end() ? found->second : Field();
}

SpriteAssets::Imported SpriteAssets::import(const Field& reference) {
  const Reference named = reference.reference();
  if (named.is_built_in() || !assets_.index().find(named.guid, *reference.origin().file)) {
    if (std::optional<Sprite> sprite = built_in_sprite(named)) return {std::move(*sprite)};
    if (named.is_built_in())
      fail_unsupported(reference.where(),
                       fmt::format("Unity's built-in sprite {} is not supported", named.id));
  }
  const std::filesystem::path file = assets_.locate(reference, "sprite");
  const Field importer = assets_.importer(file, "TextureImporter");
  if (!importer)
    fail_unsupported(
        reference.where(),
        fmt::format("the sprite in '{}' is not imported as a texture", utf8(file.filename())));
  const std::int64_t mode = importer["spriteMode"].integer(1);
  const Field entry = mode == 2 ? entry_of(importer, named.id) : Field();
  if (mode == 0 || (mode == 2 && !entry)) {
    fail(reference.where(),
         fmt::format("'{}' has no sprite with the id {}", utf8(file.filename()), named.id),
         "missing-object", "it may have been sliced again; assign the sprite again in Unity");
  }
  Sprite sprite{.texture = assets_.unity_texture(file, reference.where())};
  if (!sprite.texture.texture) fail(reference.where(), sprite.texture.problem, "missing-texture");

  const glm::vec2 whole(sprite.texture.source_size);
  const Field rect = entry["rect"];
  const glm::vec2 low = glm::clamp(rect.vec2(), glm::vec2(0), whole);
  sprite.size = {rect["width"].number(whole.x, 1, 1e6F), rect["height"].number(whole.y, 1, 1e6F)};
  sprite.name = entry["name"].text();
  sprite.uv = {low / whole, (low + sprite.size) / whole};
  sprite.pivot = entry ? pivot_of(entry["alignment"], entry["pivot"])
                       : pivot_of(importer["alignment"], importer["spritePivot"]);
  sprite.border = glm::clamp(
      (entry ? entry["border"] : importer["spriteBorder"]).components("xyzw", {}), 0.0F, 1e6F);
  sprite.pixels_per_unit = importer["spritePixelsToUnits"].number(100, 1e-3F, 1e9F);
  if (!atlases_) atlases_.emplace(*reference.origin().file, settings_, assets_);
  if (const std::optional<SpriteAtlas> atlas = atlases_->of(file, importer)) {
    sprite.atlas = atlas->name;
    sprite.texture.sampler.filter = atlas->filter.value_or(sprite.texture.sampler.filter);
  }
  const glm::vec2 offset = rounding_offset(sprite.texture);
  sprite.uv = {sprite.uv.low + offset, sprite.uv.high + offset};
  return {std::move(sprite), importer, entry ? entry : importer["spriteSheet"]};
}

const Sprite* SpriteAssets::get(const Field& reference, bool with_mesh) {
  const Reference named = reference.reference();
  if (named.is_null()) return nullptr;
  const auto [known, is_new] = sprites_.try_emplace({named.guid, named.id});
  try {
    if (is_new) known->second = import(reference);
    if (auto* own = std::get_if<Imported>(&known->second);
        own != nullptr && with_mesh && !std::exchange(own->has_mesh, true))
      give_mesh(own->sprite, own->importer, own->shape);
  } catch (const Error& error) {
    known->second.emplace<Error>(error);
  }
  if (const Error* error = std::get_if<Error>(&known->second)) throw *error;
  return &std::get<Imported>(known->second).sprite;
}

}  // namespace impasto
