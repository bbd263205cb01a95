#include "outline_meshes.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "os_paths.h"
#include "outlines.h"
#include "polygon.h"
#include "text.h"

namespace impasto {

void validate(const TrimOptions& options) {
  constexpr int kMostTiles = 256;
  if (options.vertices < 3 || options.vertices > kMostTrimVertices)
    fail({}, fmt::format("an outline has from 3 to {} corners", kMostTrimVertices), "usage");
  if (options.smallest < 1) fail({}, "the smallest size must be at least one pixel", "usage");
  if (options.tiles != glm::clamp(options.tiles, 1, kMostTiles))
    fail({}, fmt::format("a flipbook has from 1 to {} columns and rows", kMostTiles), "usage");
  if (options.cutoff && !(*options.cutoff >= 0 && *options.cutoff <= 1))
    fail({}, "a cutoff is from 0 to 1", "usage");
}

std::vector<Area> frames_of(const Area& uv, glm::ivec2 tiles) {
  std::vector<Area> frames;
  for (int i = 0; i < tiles.x * tiles.y; ++i) {
    const glm::vec2 cell(i % tiles.x, i / tiles.x);
    frames.push_back(uv.at(Area{cell / glm::vec2(tiles), (cell + 1.0F) / glm::vec2(tiles)}));
  }
  return frames;
}

bool fit_outline(std::span<const Area> parts, int vertices, TrimmedMesh& mesh) {
  constexpr double kSteps =
      1 << 15;  // Such places stay exact through a file, and about its centre.
  Polygon polygon = polygon_round(parts, vertices);
  for (glm::dvec2& corner : polygon) corner = glm::round(corner * kSteps) / kSteps;
  polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
  if (polygon.size() > 1 && polygon.front() == polygon.back()) polygon.pop_back();
  mesh.corners.assign(polygon.begin(), polygon.end());
  mesh.area = area_of(polygon);
  return polygon.size() >= 3;
}

void name_files(std::vector<TrimmedMesh>& meshes) {
  constexpr std::size_t kMostBytes = 120;
  std::set<std::string> taken;
  for (TrimmedMesh& mesh : meshes) {
    std::string stem = utf8(utf8_path(mesh.texture).stem());
    if (!mesh.sprite.empty())
      stem = mesh.sprite.starts_with(stem) ? mesh.sprite : stem + '_' + mesh.sprite;
    std::ranges::replace_if(
        stem,
        [](unsigned char c) {
          return c < ' ' || std::string_view("/\\:*?\"<>|").find(static_cast<char>(c)) !=
                                std::string_view::npos;
        },
        '_');
    if (stem.size() > kMostBytes || stem.empty() || stem[0] == '.' || stem[0] == ' ')
      stem = "outline";
    mesh.file = stem + ".obj";
    for (int n = 2; !taken.insert(fold_name(mesh.file)).second; ++n)
      mesh.file = fmt::format("{}-{}.obj", stem, n);
  }
}

Mesh outline_mesh(const TrimmedMesh& mesh) {
  Mesh made;
  for (const glm::vec2 corner : mesh.corners) add_vertex(made, corner - 0.5F, corner);
  for (const glm::vec2 point : triangulate({mesh.corners})) {
    const auto nearest = std::ranges::min_element(
        mesh.corners, {}, [&](glm::vec2 corner) { return glm::distance(corner, point); });
    made.indices.push_back(static_cast<std::uint32_t>(nearest - mesh.corners.begin()));
  }
  return made;
}

std::string picture_name(const TrimmedMesh& mesh) {
  const std::string file = utf8(utf8_path(mesh.texture).filename());
  return mesh.sprite.empty() ? fmt::format("'{}'", file)
                             : fmt::format("'{}' of '{}'", mesh.sprite, file);
}

}  // namespace impasto
