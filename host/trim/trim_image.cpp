// Outlines for an image on its own.
#include <fmt/core.h>

#include "assets.h"
#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "outline_meshes.h"
#include "text.h"
#include "visible_texels.h"

namespace impasto {
namespace {

Showing showing_of(const TrimOptions& options, const Texture& texture) {
  using enum Showing::Ink;
  constexpr std::array<Showing, 4> kByBlend = {
      {{1, Any}, {1, NotBlack}, {1, NotBlack, true}, {1, NotWhite}}};
  const TrimBlend usual =
      options.cutoff || has_clear_texels(texture) ? TrimBlend::Alpha : TrimBlend::Additive;
  Showing showing = kByBlend.at(static_cast<std::size_t>(options.blend.value_or(usual)));
  if (options.cutoff)
    showing = {std::max(static_cast<int>(*options.cutoff * 255), 1),
               showing.either ? Any : showing.ink};
  return showing;
}

// The sprites of a sheet, or else the whole image.
std::vector<SpriteRect> rects_of(const Field& importer, const MaterialTexture& map) {
  constexpr std::int64_t kMultiple = 2;
  std::vector<SpriteRect> rects;
  if (importer["spriteMode"].integer() == kMultiple) {
    const glm::vec2 whole(map.source_size);
    for (const Field& entry : importer["spriteSheet"]["sprites"].children()) {
      const Field rect = entry["rect"];
      const glm::vec2 low = glm::clamp(rect.vec2(), glm::vec2(0), whole);
      const glm::vec2 size(rect["width"].number(whole.x, 1, whole.x),
                           rect["height"].number(whole.y, 1, whole.y));
      rects.push_back({std::string(entry["name"].text()), low / whole, (low + size) / whole});
    }
  }
  if (rects.empty()) rects.emplace_back();
  return rects;
}

}  // namespace

bool is_image(const std::filesystem::path& file) {
  constexpr std::array<std::string_view, 11> kExtensions = {
      ".png", ".jpg", ".jpeg", ".tga", ".bmp", ".psd", ".gif", ".tif", ".tiff", ".hdr", ".exr"};
  return find_name(kExtensions, extension_of(file)).has_value();
}

bool is_material(const std::filesystem::path& file) { return extension_of(file) == ".mat"; }

Trimming trim_image(const std::filesystem::path& file, const TrimOptions& options) {
  validate(options);
  Trimming trimming;
  AssetIndex index({});
  Assets assets({}, trimming.findings, index);
  const Field importer = assets.importer(file, "TextureImporter");
  MaterialTexture map{.sampler = {Wrap::Clamp, Wrap::Clamp}};
  if (importer) map = assets.unity_texture(file, {utf8(file)});
  if (!map.texture) map = {assets.image(file, {utf8(file)}), map.sampler};
  const Texture& texture = *map.texture;
  if (texture.kind != TextureKind::Flat)
    fail({utf8(file)}, "this is not imported as a 2D texture", "trim");
  if (map.source_size == glm::ivec2(0)) map.source_size = {texture.width, texture.height};
  const bool is_sprite = importer["textureType"].integer() == 8;

  VisibleTexels visible(texture, showing_of(options, texture));
  for (const SpriteRect& rect :
       options.tiles == glm::ivec2(1) ? rects_of(importer, map) : std::vector<SpriteRect>(1)) {
    TrimmedMesh mesh{utf8(file), rect.name, options.tiles};
    mesh.uses = {TrimUse::Quad, TrimUse::Particles};
    if (options.tiles == glm::ivec2(1) && (is_sprite || !importer))
      mesh.uses.insert(TrimUse::Sprite);
    std::vector<Area> parts;
    for (const Area& frame : frames_of({rect.low, rect.high}, options.tiles))
      visible.add_parts(
          frame, map.sampler,
          last_level_for(frame.size() * glm::vec2(texture.width, texture.height), options.smallest),
          parts);
    if (parts.empty()) {
      warn(trimming.findings, {utf8(file)}, fmt::format("nothing shows in {}", picture_name(mesh)),
           "trim");
    } else if (fit_outline(parts, options.vertices, mesh)) {
      trimming.meshes.push_back(std::move(mesh));
    } else {
      fail(
          {utf8(file)},
          fmt::format("no triangle within the quad holds all that shows in {}", picture_name(mesh)),
          "trim", "give --vertices 4 or more");
    }
  }
  if (trimming.meshes.empty())
    fail({utf8(file)}, "nothing shows in this image, so it has no outline", "trim",
         "check --blend and --cutoff; if they are right, do not draw it");
  name_files(trimming.meshes);
  return trimming;
}

}  // namespace impasto
