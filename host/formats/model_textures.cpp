#include "model_textures.h"

#include <fmt/core.h>

#include "fail.h"
#include "files.h"
#include "image_files.h"
#include "images.h"
#include "os_paths.h"

namespace impasto {
namespace {

std::optional<std::filesystem::path> locate(const std::string& written,
                                            const std::filesystem::path& owner,
                                            const ModelProject& project) {
  const std::string name = written.substr(written.find_last_of("/\\") + 1);
  for (const std::string& place : {written, name, utf8(owner.stem()) + ".fbm/" + name,
                                   "Textures/" + name, "../Textures/" + name}) {
    std::filesystem::path file = resolve_path(owner.parent_path(), place);
    if (std::error_code error; is_regular_file(file, error)) return file;
  }
  return project.find_texture(name, owner);
}

}  // namespace

void ModelTextures::find(const std::string& written, const SourceLocation& named_at,
                         MaterialTexture& map) {
  const auto [place, is_new_name] = places_.try_emplace({named_at.file, written});
  if (is_new_name) place->second = locate(written, utf8_path(named_at.file), project_);
  const std::optional<std::filesystem::path>& file = place->second;
  const std::string what = fmt::format("'{}'", written);
  if (!file) return set_image(map, optional_image({}, what, named_at, diagnostics_), what);
  if (const MaterialTexture* imported = project_.imported_texture(*file, named_at);
      imported != nullptr && (!imported->texture || imported->texture->kind == TextureKind::Flat)) {
    map = {imported->texture, imported->sampler, map.tiling,
           map.offset,        imported->srgb,    imported->problem};
    return;
  }
  const auto [entry, is_new] = images_.try_emplace(*file);
  if (is_new)
    entry->second = optional_image(read_bytes(*file, named_at), what, named_at, diagnostics_);
  set_image(map, entry->second, what);
}

std::string stem_of(const std::string& written) {
  const std::string name = written.substr(written.find_last_of("/\\") + 1);
  return name.substr(0, name.rfind('.'));
}

void apply_opacity(ModelMaterial& material, const MaterialTexture& opacity,
                   const SourceLocation& where, Diagnostics& diagnostics) {
  const Texture* mask = opacity.texture.get();
  if (!opacity.problem.empty()) material.color_map.problem = opacity.problem;
  material.alpha = material.color.a < 1 ? AlphaMode::Blend
                   : mask != nullptr    ? AlphaMode::Mask
                                        : AlphaMode::Opaque;
  std::shared_ptr<const Texture>& color = material.color_map.texture;
  if (mask != nullptr && mask != color.get())
    color = std::make_shared<Texture>(with_opacity(color.get(), *mask));
  if (material.color.a <= 0) {
    warn(diagnostics, where,
         fmt::format("the material '{}' has no opacity, and cannot be seen", material.name),
         "invisible-material");
  }
}

void apply_bump_map(ModelMaterial& material, MaterialTexture map) {
  if (!map.problem.empty()) material.normal_map.problem = map.problem;
  if (!map.texture) return;
  if (is_grey(*map.texture)) {
    map.texture = std::make_shared<Texture>(
        normals_from_height(*map.texture, SlopeFilter::Smooth, kUsualBumpiness));
  }
  map.srgb = false;
  material.normal_map = std::move(map);
}

}  // namespace impasto
