#include "sprite_atlases.h"

#include "fail.h"
#include "os_paths.h"

namespace impasto {

SpriteAtlases::SpriteAtlases(const std::filesystem::path& user, const ProjectSettings& settings,
                             Assets& assets)
    : packs_by_tag_(settings.packs_by_tag) {
  if (!settings.packs_atlases) return;
  for (const char* extension : {".spriteatlas", ".spriteatlasv2"}) {
    for (const std::filesystem::path& file : assets.index().ending_in(extension, user)) {
      try {
        read(file, assets);
      } catch (const Error& error) {
        const Diagnostic& cause = error.diagnostic();
        warn(assets.diagnostics(), cause.where,
             cause.message + "; this atlas's sprites are counted as separate textures", cause.rule,
             cause.hint);
      }
    }
  }
}

void SpriteAtlases::read(const std::filesystem::path& file, Assets& assets) {
  const Field saved = assets.serialized(file, {}).root().either("m_EditorData", "m_ImporterData");
  // The second form keeps its settings in its .meta file.
  const Field importer = assets.importer(file, "SpriteAtlasImporter");
  const Field filter = (importer ? importer : saved)["textureSettings"]["filterMode"];
  const SpriteAtlas atlas{utf8(file), filter.choice(Filter::Bilinear, Filter::Trilinear)};
  for (const Field& packable : saved["packables"].children()) {
    if (const auto packed = assets.index().find(packable.reference().guid, file))
      packed_.try_emplace(*packed, atlas);
  }
}

std::optional<SpriteAtlas> SpriteAtlases::of(const std::filesystem::path& image,
                                             const Field& importer) const {
  if (const std::string_view tag = importer["spritePackingTag"].text();
      packs_by_tag_ && !tag.empty())
    return SpriteAtlas{std::string(tag)};
  for (std::filesystem::path path = image; path.has_relative_path(); path = path.parent_path()) {
    if (const auto found = packed_.find(path); found != packed_.end()) return found->second;
  }
  return {};
}

}  // namespace impasto
