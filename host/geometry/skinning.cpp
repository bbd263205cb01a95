#include "skinning.h"

#include <algorithm>

namespace impasto {

Mesh deformed(Mesh mesh, const Rig& rig, std::span<const float> shape_weights,
              std::span<const glm::mat4> bones, const glm::mat4& unheld) {
  for (const Rig::Offset& offset : rig.offsets) {
    if (offset.shape >= shape_weights.size()) continue;
    const float weight = shape_weights[offset.shape];
    mesh[Attribute::Position][offset.vertex] += glm::vec4(offset.position * weight, 0);
    if (!mesh[Attribute::Normal].empty())
      mesh[Attribute::Normal][offset.vertex] += glm::vec4(offset.normal * weight, 0);
  }
  std::vector blends(mesh.vertex_count(), glm::mat4(0));
  for (const Rig::Influence& influence : rig.influences) {
    if (influence.bone < bones.size())
      blends[influence.vertex] += bones[influence.bone] * influence.weight;
  }
  // The last element is the sum of the weights, so dividing by it normalises them.
  for (glm::mat4& blend : blends) blend = blend[3].w > 0 ? blend / blend[3].w : unheld;
  transform_each_vertex(mesh, blends);
  return mesh;
}

}  // namespace impasto
