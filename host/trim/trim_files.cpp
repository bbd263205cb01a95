// What `trim` writes and prints.
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "impasto/edit.h"
#include "json_text.h"
#include "os_paths.h"
#include "outline_meshes.h"
#include "sprite_meta.h"
#include "text.h"
#include "trims.h"
#include "words.h"
#include "written_paths.h"

namespace impasto {
namespace {

// Unity negates an OBJ's X and reverses its faces. Once imported, this lies where the quad does.
std::string obj_text(const TrimmedMesh& trimmed) {
  const Mesh mesh = outline_mesh(trimmed);
  std::string text = "# An outline from Impasto. It takes the place of Unity's quad.\n";
  for (const glm::vec2 corner : trimmed.corners)
    text += fmt::format("v {} {} 0\n", 0.5 - corner.x, corner.y - 0.5);
  for (const glm::vec2 corner : trimmed.corners)
    text += fmt::format("vt {} {}\n", double{corner.x}, double{corner.y});
  text += "vn 0 0 -1\n";
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    text += fmt::format("f {0}/{0}/1 {1}/{1}/1 {2}/{2}/1\n", mesh.indices[i] + 1,
                        mesh.indices[i + 2] + 1, mesh.indices[i + 1] + 1);
  return text;
}

bool is_for_sprites(const TrimmedMesh& mesh) {
  return mesh.uses.contains(TrimUse::Sprite) || mesh.uses.contains(TrimUse::Image);
}

// An outline saves nothing if it is the whole quad, or if none of a scene's cards is drawn with it.
bool is_worth_applying(const TrimmedMesh& mesh, const Trimming& trimming) {
  return trimming.saving ? !mesh.materials.empty() : mesh.area < kWorthACut;
}

std::string objects_line(const TrimmedMesh& mesh) {
  constexpr std::size_t kNamed = 10, kPathBytes = 200;
  std::vector<std::string> names;
  for (const std::string& object : mesh.objects) {
    if (names.size() < kNamed) names.push_back(printable(object, kPathBytes));
  }
  if (mesh.objects.size() > kNamed)
    names.push_back(fmt::format("and {} more", mesh.objects.size() - kNamed));
  return names.empty() ? "" : fmt::format("  It is for: {}\n", fmt::join(names, ", "));
}

std::string steps_for(const TrimmedMesh& mesh, const std::string& meta) {
  constexpr std::size_t kPathBytes = 4096;
  const std::string obj = printable(mesh.file, kPathBytes);
  std::string text = fmt::format("\n{}: {} corners, {:.0f}% of the quad\n{}",
                                 printable(picture_name(mesh), kPathBytes), mesh.corners.size(),
                                 100 * mesh.area, objects_line(mesh));
  if (mesh.uses.contains(TrimUse::Particles)) {
    text += fmt::format(
        "  Particles: copy {} into Assets. In the Renderer module:\n"
        "    - Set Render Mode to Mesh, and Mesh to it.\n"
        "    - Set Render Alignment to what it was, which is usually View.\n"
        "    If they rotate, tick 3D Start Rotation and Separate Axes, and give the angles as Z.\n"
        "    Lay horizontal or vertical billboards by that rotation, in World, at 0.71 of their "
        "size.\n"
        "    Min and Max Particle Size do not act on a mesh.\n",
        obj);
  }
  if (mesh.uses.contains(TrimUse::Quad))
    text += fmt::format("  Quads: copy {} into Assets, and put it in the Mesh Filter.\n", obj);
  if (is_for_sprites(mesh) && !meta.empty()) {
    text += fmt::format(
        "  Sprites: copy {} over {}.meta\n    It differs in the custom outlines, and sets Mesh "
        "Type to Tight.\n",
        printable(meta, kPathBytes), printable(mesh.texture, kPathBytes));
  } else if (is_for_sprites(mesh)) {
    text +=
        "  Sprites: import the image as a sprite, and trim it again for a .meta file with the "
        "outline.\n";
  }
  if (mesh.uses.contains(TrimUse::Image))
    text += "  UI Images: also tick Use Sprite Mesh on each.\n";
  return text;
}

}  // namespace

std::vector<OutputFile> trim_files(const Trimming& trimming) {
  std::vector<OutputFile> files;
  std::map<std::string, std::vector<const TrimmedMesh*>> sprites;
  for (const TrimmedMesh& mesh : trimming.meshes) {
    files.push_back({mesh.file, obj_text(mesh)});
    if (is_for_sprites(mesh) && is_worth_applying(mesh, trimming))
      sprites[mesh.texture].push_back(&mesh);
  }
  std::map<std::string, std::string> metas;
  std::set<std::string> taken;
  for (const auto& [texture, meshes] : sprites) {
    std::optional<std::string> text = meta_with_outlines(meshes);
    if (!text) continue;
    const std::string image = utf8(utf8_path(texture).filename());
    std::string& name = metas[texture] = image + ".meta";
    for (int n = 2; !taken.insert(fold_name(name)).second; ++n)
      name = fmt::format("{}-{}.meta", image, n);
    files.push_back({name, std::move(*text)});
  }
  std::string steps =
      "How to apply these outlines in Unity. Impasto has changed nothing in your project.\n";
  const std::size_t heading = steps.size();
  for (const TrimmedMesh& mesh : trimming.meshes) {
    if (is_worth_applying(mesh, trimming)) steps += steps_for(mesh, metas[mesh.texture]);
  }
  if (steps.size() == heading)
    steps += "\nNo outline would save anything, so there are no steps.\n";
  files.push_back({"steps.txt", steps});
  return files;
}

OutputFile trimmed_scene_file(const Trimming& trimming, const std::filesystem::path& input,
                              const LoadOptions& options, const Scene& scene,
                              const std::filesystem::path& folder) {
  YAML::Node root = YAML::Load(edited_scene_file(input, options, scene, {}, folder));
  for (const TrimmedMesh& mesh : trimming.meshes) {
    if (mesh.materials.empty()) continue;
    YAML::Node item;
    item["mesh"] = mesh.file;
    item["texture"] = is_built_in_texture(mesh.texture)
                          ? mesh.texture
                          : path_from(folder, utf8_path(mesh.texture));
    if (!mesh.sprite.empty()) item["sprite"] = mesh.sprite;
    if (mesh.tiles != glm::ivec2(1)) {
      item["tiles"] = std::vector{mesh.tiles.x, mesh.tiles.y};
      item["tiles"].SetStyle(YAML::EmitterStyle::Flow);
    }
    item["materials"] = std::vector(mesh.materials.begin(), mesh.materials.end());
    item["materials"].SetStyle(YAML::EmitterStyle::Flow);
    root["trim"].push_back(item);
  }
  return {"trimmed.yaml", YAML::Dump(root) + '\n'};
}

std::string trim_json(const Trimming& trimming) {
  Json json{{"version", kReportVersion}, {"meshes", Json::array()}};
  for (const TrimmedMesh& mesh : trimming.meshes) {
    json["meshes"].push_back({{"texture", mesh.texture},
                              {"sprite", mesh.sprite.empty() ? Json() : Json(mesh.sprite)},
                              {"tiles", {mesh.tiles.x, mesh.tiles.y}},
                              {"file", mesh.file},
                              {"vertices", mesh.corners.size()},
                              {"area", mesh.area},
                              {"objects", mesh.objects}});
  }
  if (const std::optional<TrimSaving>& saving = trimming.saving) {
    json["shaded"] = {{"before", saving->before}, {"after", saving->after}};
    json["changed_pixels"] = saving->changed_pixels;
    json["complete"] = saving->complete;
  }
  json["findings"] = diagnostics_json(trimming.findings);
  return text(json);
}

std::string trim_summary(const Trimming& trimming) {
  constexpr std::size_t kShown = 12;
  std::string text;
  if (const std::optional<TrimSaving>& saving = trimming.saving) {
    text = fmt::format(
        "Shaded: {} before, {} after: {:.1f}% less, and {}.\n", grouped(saving->before),
        grouped(saving->after),
        saving->before == 0 ? 0 : 100 - percent(saving->after, saving->before),
        saving->changed_pixels == 0 ? "the same picture" : pixels_change(saving->changed_pixels));
  }
  if (trimming.meshes.empty())
    return text +
           "Nothing got an outline. Those are for whole quads, sprites and billboards whose "
           "texture is blended or clipped.\n";
  std::vector<const TrimmedMesh*> order;
  for (const TrimmedMesh& mesh : trimming.meshes) order.push_back(&mesh);
  std::ranges::stable_partition(
      order, [&](const TrimmedMesh* mesh) { return is_worth_applying(*mesh, trimming); });
  text += fmt::format("  {:>7} {:>6}  outline\n", "corners", "area");
  for (const TrimmedMesh* mesh : std::span(order).first(std::min(kShown, order.size()))) {
    text += fmt::format("  {:>7} {:>5.0f}%  {}{}\n", mesh->corners.size(), 100 * mesh->area,
                        printable(mesh->file),
                        is_worth_applying(*mesh, trimming) ? "" : " (saves nothing)");
  }
  return order.size() > kShown ? text + fmt::format("  and {} more\n", order.size() - kShown)
                               : text;
}

}  // namespace impasto
