#include "front_view.h"

#include <algorithm>

#include "geometry.h"

namespace impasto {
namespace {

// Estimates, from a sample of the triangles, the projected area of front faces that the automatic
// camera sees from the −Z side and from the +Z side.
std::array<double, 2> areas_shown(const std::vector<Object>& objects) {
  constexpr std::size_t kSamples = 1 << 14;
  const std::size_t most = kSamples / std::max<std::size_t>(objects.size(), 1) + 1;
  std::array<double, 2> areas{};
  for (const Object& object : objects) {
    const double mirrored = glm::determinant(object.transform) < 0 ? -1 : 1;
    for (const Submesh& submesh : object.submeshes) {
      if (!submesh.mesh || submesh.mesh->topology != Topology::Triangles) continue;
      const Mesh& mesh = *submesh.mesh;
      // The stride is odd, so that it samples both triangles of quads.
      const std::size_t stride = mesh.primitive_count() / most | 1;
      for (std::size_t i = 0; i < mesh.indices.size(); i += 3 * stride) {
        const auto corner = [&](std::size_t c) {
          return glm::dvec3(object.transform * mesh[Attribute::Position][mesh.indices[i + c]]);
        };
        const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0)) *
                                mirrored * static_cast<double>(stride);
        for (const bool plus_z : {false, true})
          areas.at(plus_z ? 1 : 0) +=
              std::max(-glm::dot(area, glm::dvec3(automatic_forward(plus_z))), 0.0);
      }
    }
  }
  return areas;
}

}  // namespace

void face_camera(Scene& scene, const glm::vec3& front, bool turn_lights) {
  constexpr double kNextToNothing = 0.1;
  if (!scene.camera.automatic) return;
  const auto [from_minus, from_plus] = areas_shown(scene.objects);
  scene.seen_from_plus_z = front.z >= 0 ? !(from_plus < kNextToNothing * from_minus)
                                        : from_minus < kNextToNothing * from_plus;
  if (!scene.seen_from_plus_z || !turn_lights) return;
  for (Light& light : scene.lights) light.direction.z = -light.direction.z;
}

}  // namespace impasto
