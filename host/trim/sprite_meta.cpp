// Unity reads only its own dialect of YAML, so the file is edited line by line.
#include "sprite_meta.h"

#include <fmt/format.h>

#include <algorithm>

#include "assets.h"
#include "files.h"
#include "os_paths.h"
#include "text.h"

namespace impasto {
namespace {

class MetaLines {
 public:
  explicit MetaLines(std::string_view text) {
    while (!text.empty()) lines_.emplace_back(take_line(text));
  }

  // Replaces a key of the map, or adds it. Each line of `value` goes at the map's own indentation.
  void set(const Field& map, std::string_view key, const std::string& value) {
    const std::vector<Field> entries = map.children();
    const Field old = map[key];
    const std::size_t first = line_of(old ? old : entries.back(), old ? key : entries.back().key());
    const std::size_t indent = lines_[first].find_first_not_of(" -");
    std::size_t end = first + 1;
    while (end < lines_.size() && continues(lines_[end], indent)) ++end;
    std::string text =
        fmt::format("{}{}:", old ? lines_[first].substr(0, indent) : std::string(indent, ' '), key);
    for (const char c : value)
      text += c == '\n' ? '\n' + std::string(indent, ' ') : std::string(1, c);
    added_[end - 1] += text + '\n';
    for (std::size_t line = first; old && line < end; ++line) removed_.insert(line);
  }

  std::string text() {
    std::string whole;
    for (std::size_t i = 0; i < lines_.size(); ++i)
      whole += (removed_.contains(i) ? "" : lines_[i] + '\n') + added_[i];
    return whole;
  }

 private:
  // A block's own line is that of its first entry, which is below its key.
  std::size_t line_of(const Field& field, std::string_view key) const {
    std::size_t line = std::min<std::size_t>(std::max(field.where().line, 1), lines_.size()) - 1;
    while (line > 0 && lines_[line].find(std::string(key) + ':') == std::string::npos) --line;
    return line;
  }

  // Whether the line belongs to the value of a key at that indentation. A list's dashes are level
  // with its key.
  static bool continues(const std::string& line, std::size_t indent) {
    const std::size_t own = line.find_first_not_of(' ');
    return own != std::string::npos && (own > indent || (own == indent && line[own] == '-'));
  }

  std::vector<std::string> lines_;
  std::map<std::size_t, std::string> added_;  // After that line.
  std::set<std::size_t> removed_;
};

// In pixels from the sprite's middle, and clockwise.
std::string outline_value(const TrimmedMesh& mesh, glm::vec2 pixels) {
  std::string text;
  for (std::size_t i = mesh.corners.size(); i-- > 0;) {
    const glm::vec2 place = (mesh.corners[i] - 0.5F) * pixels;
    text += fmt::format("\n{} - {{x: {}, y: {}}}", text.empty() ? '-' : ' ', place.x, place.y);
  }
  return text;
}

// The import settings are one block, with a key on each line.
bool is_block(const Field& map) {
  const std::vector<Field> entries = map.children();
  return map.is_map() && !entries.empty() &&
         (entries.size() == 1 || entries.front().where().line != entries.back().where().line);
}

}  // namespace

std::optional<std::string> meta_with_outlines(std::span<const TrimmedMesh* const> meshes) {
  const std::filesystem::path file = utf8_path(meshes[0]->texture);
  Diagnostics repeated;
  AssetIndex index({});
  Assets assets({}, repeated, index);
  const Field importer = assets.importer(file, "TextureImporter");
  if (!is_block(importer) || importer["spriteMode"].integer(1) == 0) return {};
  MetaLines lines(read_text(*importer.origin().file));
  const Field sheet = importer["spriteSheet"];
  for (const TrimmedMesh* mesh : meshes) {
    if (mesh->sprite.empty()) {
      const std::string outline = outline_value(*mesh, assets.unity_texture(file, {}).source_size);
      if (is_block(sheet)) {
        lines.set(sheet, "outline", outline);
        continue;
      }
      std::string nested = "\n  outline:";
      for (const char c : outline) nested += c == '\n' ? "\n  " : std::string(1, c);
      lines.set(importer, "spriteSheet", nested);
      continue;
    }
    const std::vector<Field> entries = sheet["sprites"].children();
    const auto entry = std::ranges::find(entries, mesh->sprite,
                                         [](const Field& each) { return each["name"].text(); });
    if (entry == entries.end() || !is_block(*entry)) return {};
    lines.set(*entry, "outline",
              outline_value(*mesh, {(*entry)["rect"]["width"].number(),
                                    (*entry)["rect"]["height"].number()}));
  }
  lines.set(importer, "spriteMeshType", " 1");  // Tight.
  return lines.text();
}

}  // namespace impasto
