#include "collider_reader.h"

#include <glm/gtc/matrix_transform.hpp>

namespace impasto {
namespace {

void add_triangles(const Mesh& mesh, const glm::mat4& transform,
                   std::vector<Colliders::Triangle>& triangles) {
  const bool mirrored = glm::determinant(transform) < 0;
  for (std::size_t i = 0; mesh.topology == Topology::Triangles && i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t c) {
      return glm::vec3(transform * mesh[Attribute::Position][mesh.indices[i + c]]);
    };
    triangles.push_back({corner(0), corner(mirrored ? 2 : 1), corner(mirrored ? 1 : 2)});
  }
}

// The primitive that stands for a collider, and its transform within the object.
std::pair<const char*, glm::mat4> primitive_of(const UnityObject& collider) {
  const glm::mat4 centred = glm::translate(glm::mat4(1), collider["m_Center"].vec3());
  if (collider.type == ClassId::BoxCollider)
    return {"cube", glm::scale(centred, collider["m_Size"].vec3(glm::vec3(1)))};
  const float width = 2 * collider["m_Radius"].number(0.5F);
  if (collider.type == ClassId::SphereCollider)
    return {"sphere", glm::scale(centred, glm::vec3(width))};
  const std::array<glm::vec3, 3> kTurns = {
      {{0, 0, 90}, {0, 0, 0}, {90, 0, 0}}};  // From Y to its axis.
  return {"capsule",
          glm::scale(centred * euler_rotation(kTurns.at(collider["m_Direction"].integer(1, 0, 2))),
                     {width, std::max(collider["m_Height"].number(2), width) / 2, width})};
}

}  // namespace

std::shared_ptr<const Colliders> read_scene_colliders(const SceneContext& context,
                                                      std::uint32_t mask) {
  std::vector<Colliders::Triangle> triangles;
  const auto add = [&](const GameObject& object, const UnityObject& collider) {
    if (collider["m_IsTrigger"].flag() ||
        (mask >> (*object.record)["m_Layer"].integer(0, 0, 31) & 1) == 0)
      return;
    if (collider.type != ClassId::MeshCollider) {
      const auto [name, transform] = primitive_of(collider);
      return add_triangles(*unity_primitive_mesh(name), object.world * transform, triangles);
    }
    try {
      if (const MeshAsset* mesh = context.resources.mesh(collider["m_Mesh"]))
        add_triangles(*triangles_of(*mesh), object.world, triangles);
    } catch (const Error& error) {
      context.approximate(object.path,
                          "particles pass through its collider: " + error.diagnostic().message);
    }
  };
  for (const ClassId type : {ClassId::BoxCollider, ClassId::SphereCollider,
                             ClassId::CapsuleCollider, ClassId::MeshCollider})
    context.for_each_enabled(type, "Collider", add);
  return std::make_shared<Colliders>(std::move(triangles));
}

}  // namespace impasto
