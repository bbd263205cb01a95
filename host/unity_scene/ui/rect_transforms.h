// The RectTransforms of a scene, as layout changes them.
#pragma once

#include "root_canvases.h"

namespace impasto {

struct RectTransform {
  /// The anchors are shares of the parent's rectangle, and the pivot of its own.
  glm::vec2 anchor_min{0.5F}, anchor_max{0.5F}, pivot{0.5F};
  glm::vec2 position{0};      ///< Of the pivot, from the anchors.
  glm::vec2 size_delta{100};  ///< How much larger it is than the space between the anchors.
  glm::vec2 size{0};          ///< What follows from those, and from its parent.
  glm::vec2 parent_size{0};

  /// Works out `size` along one axis.
  void resolve(int axis) {
    size[axis] = (anchor_max[axis] - anchor_min[axis]) * parent_size[axis] + size_delta[axis];
  }
  /// Changes its size, and keeps its anchors.
  void resize(int axis, float length) {
    size_delta[axis] = length - (anchor_max[axis] - anchor_min[axis]) * parent_size[axis];
    size[axis] = length;
  }
};

/// By `GameObject::index`; absent for a plain Transform.
using RectTransforms = std::vector<std::optional<RectTransform>>;

/// Lays out every RectTransform, and moves the hierarchy's objects there. Unity saves what it
/// computes as zeros, so this must come before any renderer is read.
void lay_out_rects(const SceneContext& context, const RootCanvases& canvases, Hierarchy& hierarchy);

}  // namespace impasto
