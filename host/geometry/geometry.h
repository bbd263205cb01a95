// Small pieces of geometry that loaders and planning share.
#pragma once

#include <glm/glm.hpp>
#include <limits>
#include <memory>
#include <span>
#include <string_view>

#include "impasto/mesh.h"

namespace impasto {

/// An axis-aligned bounding box, which starts empty.
struct Bounds {
  glm::vec3 low{std::numeric_limits<float>::max()}, high{std::numeric_limits<float>::lowest()};

  bool empty() const { return low.x > high.x; }
  glm::vec3 centre() const { return empty() ? glm::vec3(0) : (low + high) / 2.0F; }
  float radius() const { return empty() ? 0 : glm::distance(low, high) / 2; }
  /// Bits 0, 1 and 2 of `i` choose the high side in x, y and z.
  glm::vec3 corner(int i) const { return glm::mix(low, high, glm::bvec3(i & 1, i & 2, i & 4)); }
  /// Ignores a point that is not finite.
  void add(const glm::vec3& point);
  void add(const Bounds& other, const glm::mat4& transform = glm::mat4(1));
};

Bounds bounds_of(const Mesh& mesh);

/// Unity's Euler angles: about Z, then X, then Y.
glm::mat4 euler_rotation(const glm::vec3& degrees);

/// The view direction of the automatic camera, which frames a scene that has no camera of its own.
/// It stands on the scene's +Z side or on its −Z side.
inline glm::vec3 automatic_forward(bool from_plus_z) {
  return glm::normalize(glm::vec3(-1, -0.6F, from_plus_z ? -1 : 1));
}

/// The vector normalised, or `otherwise` if its length is zero or not finite.
glm::vec3 unit_or(const glm::vec3& vector, const glm::vec3& otherwise);

/// Camera to world, in Unity's left-handed axes: its columns are right, up, forward and position.
glm::mat4 basis_of(const glm::vec3& position, const glm::vec3& forward, const glm::vec3& up);

/// An up direction for a light, which has none of its own.
glm::vec3 any_up(const glm::vec3& forward);

/// Adds what the mesh lacks: flat normals, which unshare its vertices, and tangents from `uvs`.
void complete_mesh(Mesh& mesh, Attribute uvs = Attribute::Uv0);

void reverse_winding(Mesh& mesh);
/// Reverses the winding, and the handedness of the tangents: what a mirror does to a surface.
void turn_inside_out(Mesh& mesh);

/// Converts from a right-handed file to Unity's axes: negates X, and reverses the winding.
void mirror_x(Mesh& mesh);
/// The matching conversion for a transform, so that it applies to mirrored meshes.
glm::mat4 mirror_x(const glm::mat4& transform);

/// Transforms positions, normals and tangents. The winding is left alone, even for a mirror.
void transform_vertices(Mesh& mesh, const glm::mat4& transform);

/// Moves each vertex by its own matrix, as skinning does. If every matrix mirrors, the mesh is
/// turned inside out, so that it still faces outwards.
void transform_each_vertex(Mesh& mesh, std::span<const glm::mat4> transforms);

/// Adds the primitives of `part`, which has the same topology. An attribute that only one of the
/// two has takes its default value in the other.
void append_mesh(Mesh& mesh, const Mesh& part);

/// A transform with a scale of 0 has no inverse. Its diagonal is nudged, to keep the result finite.
glm::mat4 safe_inverse(glm::mat4 matrix);
/// The rotation of a transform, without its scale.
glm::mat3 rotation_of(const glm::mat4& transform);
/// The lengths of a transform's axes.
glm::vec3 scale_of(const glm::mat4& transform);

/// Like `primitive_mesh`, but a round one is divided into as many triangles as Unity's.
std::shared_ptr<const Mesh> unity_primitive_mesh(std::string_view name);

}  // namespace impasto
