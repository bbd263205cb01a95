#include "normals.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

#include "geometry.h"
#include "welding.h"

namespace impasto {
namespace {

bool is_direction(const glm::vec4& normal) {
  return glm::dot(glm::vec3(normal), glm::vec3(normal)) > 0;
}

// One face, or several that face nearly the same way, where they meet at a position.
struct Facet {
  glm::vec3 direction{0};  // The unit normal; zero for a face with no area.
  glm::dvec3 weighted{0};  // The normal, scaled by the face's area and its angle at the corner.
};

Facet facet_at(const std::vector<glm::vec4>& positions, std::uint32_t corner) {
  const std::uint32_t first = corner - corner % 3;
  const glm::dvec3 here(positions[corner]);
  const glm::dvec3 next = glm::dvec3(positions[first + (corner + 1) % 3]) - here;
  const glm::dvec3 last = glm::dvec3(positions[first + (corner + 2) % 3]) - here;
  const glm::dvec3 area = glm::cross(next, last);
  const double size = glm::length(area);
  if (!(size > 0 && std::isfinite(size))) return {};
  return {area / size, area * std::atan2(size, glm::dot(next, last))};
}

// Merges the facets whose normals fall in the same cell of a grid, about 7° wide. Comparing every
// face with every other would take quadratic time at the tip of a finely divided cone.
std::vector<Facet> pooled(const std::vector<Facet>& facets) {
  constexpr int kSteps = 8, kSide = 2 * kSteps + 1;
  std::map<int, Facet> cells;
  for (const Facet& facet : facets) {
    const glm::ivec3 cell = glm::ivec3(glm::round(facet.direction * float{kSteps})) + kSteps;
    cells[(cell.x * kSide + cell.y) * kSide + cell.z].weighted += facet.weighted;
  }
  std::vector<Facet> pools;
  for (const auto& [cell, pool] : cells) {
    if (const double size = glm::length(pool.weighted); size > 0)
      pools.push_back({pool.weighted / size, pool.weighted});
  }
  return pools;
}

// The weighted mean normal of the facets within the smoothing angle of `direction`. A face with no
// area has a zero direction, and takes the mean of all the facets.
glm::vec3 mean_near(const glm::vec3& direction, std::span<const Facet> facets, float least_cosine) {
  glm::dvec3 sum(0);
  for (const Facet& facet : facets) {
    if (direction == glm::vec3(0) || glm::dot(facet.direction, direction) >= least_cosine)
      sum += facet.weighted;
  }
  return glm::length(sum) > 0 ? glm::vec3(glm::normalize(sum)) : unit_or(direction, {0, 0, 1});
}

}  // namespace

void add_smooth_normals(Mesh& mesh, float angle) {
  // The margin is for rounding, so that at 60° a hexagonal prism is smooth.
  const float least_cosine = std::cos(glm::radians(angle)) - 1e-4F;
  constexpr std::size_t kFewFaces = 64;
  std::vector<glm::vec4>& normals = mesh[Attribute::Normal];
  if (!normals.empty() && std::ranges::all_of(normals, is_direction)) return;
  unshare_vertices(mesh);
  const std::vector<glm::vec4>& positions = mesh[Attribute::Position];
  normals.resize(positions.size(), glm::vec4(0));

  // A counting sort groups the corners by position. A "place" numbers a distinct position, and
  // afterwards `ends[place]` is where its group ends in `corners`.
  const std::vector<std::uint32_t> place_of = number_distinct({&positions, 1});
  std::vector<std::uint32_t> ends(positions.size() + 1);
  for (const std::uint32_t place : place_of) ++ends[place + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<std::uint32_t> corners(positions.size());
  for (std::uint32_t corner = 0; corner < corners.size(); ++corner)
    corners[ends[place_of[corner]]++] = corner;

  std::vector<Facet> facets;
  for (std::uint32_t place = 0, first = 0; first < corners.size(); first = ends[place++]) {
    const std::span<const std::uint32_t> here(&corners[first], ends[place] - first);
    facets.clear();
    for (const std::uint32_t corner : here) facets.push_back(facet_at(positions, corner));
    const std::vector<Facet> pools =
        here.size() > kFewFaces ? pooled(facets) : std::vector<Facet>{};
    for (std::size_t i = 0; i < here.size(); ++i) {
      if (!is_direction(normals[here[i]]))
        normals[here[i]] = {
            mean_near(facets[i].direction, here.size() > kFewFaces ? pools : facets, least_cosine),
            1};
    }
  }
}

}  // namespace impasto
