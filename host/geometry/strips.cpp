#include "strips.h"

#include <glm/gtc/constants.hpp>

#include "color.h"

namespace impasto {
namespace {

// Adds pairs of vertices across the strip, and joins each pair to the one before.
class StripBuilder {
 public:
  explicit StripBuilder(Mesh& mesh) : mesh_(mesh), first_(mesh.vertex_count()) {}

  glm::vec3 normal{0}, tangent{0};
  glm::vec4 color{1};
  float u = 0;

  void add_pair(const glm::vec3& upper, const glm::vec3& lower) {
    const std::uint32_t next = mesh_.vertex_count();
    for (const auto& [position, v] : {std::pair{upper, 1}, {lower, 0}}) {
      mesh_[Attribute::Position].emplace_back(position, 1);
      mesh_[Attribute::Normal].emplace_back(normal, 1);
      mesh_[Attribute::Tangent].emplace_back(tangent, -1);
      mesh_[Attribute::Color].push_back(color);
      mesh_[Attribute::Uv0].emplace_back(u, v, 0, 1);
    }
    if (next > first_)
      mesh_.indices.insert(mesh_.indices.end(),
                           {next - 2, next, next - 1, next - 1, next, next + 1});
  }

  // Adds the pairs of a half disc at an end, from its tip or to it. `outwards` is as long as `up`.
  void add_cap(const glm::vec3& centre, const glm::vec3& up, const glm::vec3& outwards,
               int vertices, bool from_tip) {
    const int pairs = (vertices + 1) / 2;
    for (int i = 0; i < pairs; ++i) {
      const float angle = glm::pi<float>() * static_cast<float>(from_tip ? pairs - i : i + 1) /
                          static_cast<float>(vertices + 1);
      const glm::vec3 middle = centre + outwards * std::sin(angle);
      add_pair(middle + up * std::cos(angle), middle - up * std::cos(angle));
    }
  }

 private:
  Mesh& mesh_;
  const std::uint32_t first_;
};

}  // namespace

std::vector<float> shares_along(std::span<const glm::vec3> path) {
  std::vector<float> shares(path.size());
  for (std::size_t i = 1; i < path.size(); ++i)
    shares[i] = shares[i - 1] + glm::distance(path[i - 1], path[i]);
  const float whole = shares.empty() ? 0 : shares.back();
  for (float& share : shares) share = whole > 0 ? share / whole : 0;
  return shares;
}

void add_strip(Mesh& mesh, std::span<const StripPoint> points, const StripStyle& style,
               const glm::vec4& eye) {
  float whole = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    whole += glm::distance(points[i - 1].position, points[i].position);
  if (!(whole > 0)) return;
  const std::size_t last = points.size() - 1;
  const bool closed = last > 1 && points[0].position == points[last].position;
  StripBuilder builder(mesh);
  float length = 0;
  for (std::size_t i = 0; i <= last; ++i) {
    const glm::vec3& here = points[i].position;
    const glm::vec3 from = here - points[i > 0 ? i - 1 : closed ? last - 1 : 0].position;
    const glm::vec3 to = points[i < last ? i + 1 : closed ? 1 : last].position - here;
    length += i > 0 ? glm::length(from) : 0;
    const auto index = static_cast<float>(i);
    builder.u = style.mapping == StripMapping::Stretch ? length / whole
                : style.mapping == StripMapping::DistributePerSegment
                    ? index / static_cast<float>(last)
                : style.mapping == StripMapping::RepeatPerSegment ? index
                                                                  : length;
    builder.color = in_color_space(points[i].color, style.linear_colors);
    builder.normal = style.axis ? -*style.axis : unit_or(glm::vec3(eye) - here * eye.w, {0, 0, -1});
    // The unit vectors across the segment before and the one after, as the eye sees them.
    const auto across = [&](const glm::vec3& along) {
      return unit_or(glm::cross(along, builder.normal), {});
    };
    const glm::vec3 before = across(from), after = across(to);
    const glm::vec3 up = unit_or(before + after, after);
    const float half = points[i].width / 2;
    builder.tangent = glm::cross(builder.normal, up);

    if (i == 0 && !closed)
      builder.add_cap(here, up * half, -builder.tangent * half, style.cap_vertices, true);
    const bool rounded = style.corner_vertices > 0 && i > 0 && i < last;
    const int steps = rounded ? style.corner_vertices + 1 : 0;
    for (int step = 0; step <= steps; ++step) {
      // The outer side of a rounded corner sweeps from one segment to the next.
      const glm::vec3 swept =
          rounded ? unit_or(glm::mix(before, after,
                                     static_cast<float>(step) / static_cast<float>(steps)),
                            up)
                  : up;
      const bool turns_up = glm::dot(to, before) > 0;
      builder.add_pair(here + (turns_up ? up : swept) * half,
                       here - (turns_up ? swept : up) * half);
    }
    if (i == last && !closed)
      builder.add_cap(here, up * half, builder.tangent * half, style.cap_vertices, false);
  }
}

}  // namespace impasto
