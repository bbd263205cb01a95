// Unity's auto layout along one axis: layout groups, layout elements and the two fitters.
#pragma once

#include "rect_transforms.h"

namespace impasto {

class AutoLayout {
 public:
  /// Axis 0 is across, and 1 down. For the second, the widths must be settled.
  AutoLayout(const SceneContext& context, const RootCanvases& canvases, RectTransforms& rects,
             int axis)
      : context_(context), canvases_(canvases), rects_(rects), axis_(axis), wishes_(rects.size()) {}

  /// Fits the object, and then places its children. Parents go first. Throws `Error`.
  void apply(const GameObject& object);

 private:
  /// The room that an object asks for. A negative number leaves the choice to its other components.
  struct Wish {
    float least = -1, preferred = -1, flexible = -1;
  };
  class Group;

  Wish wish_of(const GameObject& object);
  Wish wish_of_graphic(const GameObject& object, const UnityObject& graphic) const;
  Wish wish_of_line(const Group& group);
  Wish wish_of_grid(const Group& group) const;
  /// A child's wish, as a row or a column takes it.
  Wish wish_in_line(const Group& group, const GameObject& child);
  void place_line(const Group& group);
  void place_grid(const Group& group);
  /// `offset` is from the parent's left or top.
  void place(const GameObject& child, int axis, float offset, float length, float scale = 1);
  void fit_aspect(const Field& fitter, RectTransform& rect) const;

  const SceneContext& context_;
  const RootCanvases& canvases_;
  RectTransforms& rects_;
  const int axis_;
  std::vector<std::optional<Wish>> wishes_;  ///< By `GameObject::index`.
};

}  // namespace impasto
