// Where a glTF file's nodes are at one moment, in its own right-handed axes.
#pragma once

#include "gltf_document.h"

namespace impasto {

struct GltfPose {
  std::vector<glm::mat4> world;             ///< By node.
  std::vector<std::vector<float>> weights;  ///< By node: its morph targets' weights.
};

/// The default scene's nodes, parents first.
std::vector<int> shown_nodes(const GltfDocument& document);

/// The pose at `time`, in seconds, with the file's first animation looping.
GltfPose gltf_pose(const GltfDocument& document, float time);

/// `rotation` is a quaternion as x, y, z, w.
glm::mat4 compose(const glm::vec3& translation, const glm::vec4& rotation, const glm::vec3& scale);

}  // namespace impasto
