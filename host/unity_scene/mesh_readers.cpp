#include "mesh_readers.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "curve_reader.h"
#include "strips.h"

namespace impasto {
namespace {

// Gives each material its submesh. As in Unity, a submesh without a material is not drawn, and each
// further material draws the last submesh again.
void add_submeshes(const SceneContext& context, const UnityObject& renderer,
                   const std::vector<std::shared_ptr<const Mesh>>& submeshes, Object& object) {
  for (const Field& material :
       submeshes.empty() ? std::vector<Field>{} : renderer["m_Materials"].children()) {
    object.submeshes.push_back({submeshes[std::min(object.submeshes.size(), submeshes.size() - 1)],
                                context.resources.material(material)});
  }
}

// The object of each of the mesh's bones, or null.
std::vector<const GameObject*> bones_of(const SceneContext& context, const UnityObject& renderer,
                                        const MeshAsset& mesh) {
  std::vector<const GameObject*> listed;
  for (const Field& bone : renderer["m_Bones"].children())
    listed.push_back(context.hierarchy.owner_of(bone));
  std::vector<const GameObject*> bones = listed;
  bones.resize(mesh.bind_poses.size());
  // A model's bones go by name. One that was renamed in the scene keeps its place in the list.
  for (std::size_t i = 0; i < mesh.bones.size(); ++i) {
    const auto named = std::ranges::find_if(listed, [&](const GameObject* bone) {
      return bone != nullptr && (*bone->record)["m_Name"].text() == mesh.bones[i];
    });
    if (named != listed.end() &&
        (bones[i] == nullptr || (*bones[i]->record)["m_Name"].text() != mesh.bones[i]))
      bones[i] = *named;
  }
  return bones;
}

}  // namespace

void read_mesh_renderer(const SceneContext& context, const GameObject& owner,
                        const UnityObject& renderer, Object& object) {
  constexpr int kBatchingStatic = 4;  // A bit of an object's static flags.
  const UnityObject* filter = owner.component(ClassId::MeshFilter);
  const MeshAsset* mesh = filter != nullptr ? context.resources.mesh((*filter)["m_Mesh"]) : nullptr;
  if (mesh == nullptr) return;
  add_submeshes(context, renderer, mesh->submeshes, object);
  object.approximate = mesh->approximate;
  if (context.settings.static_batching &&
      ((*owner.record)["m_StaticEditorFlags"].integer() & kBatchingStatic) != 0)
    object.batch_mode = BatchMode::Static;
}

void read_skinned_renderer(const SceneContext& context, const GameObject& owner,
                           const UnityObject& renderer, Object& object) {
  const MeshAsset* mesh = context.resources.mesh(renderer["m_Mesh"]);
  if (mesh == nullptr) return;
  object.approximate = mesh->approximate;
  object.batch_mode = BatchMode::None;
  // Unity skins into the space of the root bone, without its scale.
  const GameObject* root = context.hierarchy.owner_of(renderer["m_RootBone"]);
  const glm::mat4& anchor = (root != nullptr ? *root : owner).world;
  object.transform =
      glm::translate(glm::mat4(1), glm::vec3(anchor[3])) * glm::mat4(rotation_of(anchor));
  const glm::mat4 from_world = glm::inverse(object.transform);

  std::vector<glm::mat4> matrices;
  const std::vector<const GameObject*> bones = bones_of(context, renderer, *mesh);
  for (std::size_t i = 0; i < bones.size(); ++i)
    matrices.push_back(from_world *
                       (bones[i] != nullptr ? bones[i]->world * mesh->bind_poses[i] : owner.world));
  if (std::ranges::count(bones, nullptr) > 0)
    object.approximate.emplace_back("some of its bones are not in the scene, and are at rest");
  std::vector<float> weights;
  for (const Field& weight : renderer["m_BlendShapeWeights"].children())
    weights.push_back(weight.number() / 100);
  std::vector<std::shared_ptr<const Mesh>> posed;
  for (std::size_t i = 0; i < mesh->submeshes.size(); ++i) {
    posed.push_back(std::make_shared<Mesh>(deformed(*mesh->submeshes[i],
                                                    mesh->rigs.empty() ? Rig{} : mesh->rigs[i],
                                                    weights, matrices, from_world * owner.world)));
  }
  add_submeshes(context, renderer, posed, object);

  const glm::vec3 centre = renderer["m_AABB"]["m_Center"].vec3(),
                  extent = renderer["m_AABB"]["m_Extent"].vec3();
  if (extent == glm::vec3(0) || renderer["m_UpdateWhenOffscreen"].flag()) return;
  Bounds bounds;
  bounds.add({centre - extent, centre + extent}, anchor);
  object.bounds = {bounds.centre(), bounds.high - bounds.low};
}

void read_line_renderer(const SceneContext& context, const GameObject& owner,
                        const UnityObject& renderer, Object& object) {
  constexpr int kMostRounding = 90;
  const Field style = renderer["m_Parameters"];
  Line line{
      .width = style["widthMultiplier"].number(1),
      .width_curve = read_curve(style["widthCurve"]),
      .color = read_gradient(style["colorGradient"]),
      .style = {
          .mapping = style["textureMode"].choice(StripMapping::Stretch, StripMapping::Static),
          .corner_vertices = style["numCornerVertices"].integer(0, 0, kMostRounding),
          .cap_vertices = style["numCapVertices"].integer(0, 0, kMostRounding),
          .linear_colors = context.scene.linear && renderer["m_ApplyActiveColorSpace"].flag()}};
  if (style["startWidth"]) {  // Before 5.5, each had only two values.
    line.width_curve = even_curve({style["startWidth"].number(), style["endWidth"].number()});
    line.color = even_gradient(
        {style["m_StartColor"].color(glm::vec4(1)), style["m_EndColor"].color(glm::vec4(1))});
  }
  if (style["alignment"].flag()) line.style.axis = rotation_of(owner.world)[2];
  const glm::mat4 to_world = renderer["m_UseWorldSpace"].flag(true) ? glm::mat4(1) : owner.world;
  for (const Field& position : renderer["m_Positions"].children())
    line.positions.emplace_back(to_world * glm::vec4(position.vec3(), 1));
  if (renderer["m_Loop"].flag() && !line.positions.empty())
    line.positions.push_back(line.positions.front());
  object.line = std::make_shared<Line>(std::move(line));
  add_submeshes(context, renderer, {nullptr}, object);
}

}  // namespace impasto
