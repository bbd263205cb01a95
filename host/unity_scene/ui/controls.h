// What buttons, toggles, sliders and scroll views do to their parts before anyone touches them.
#pragma once

#include "rect_transforms.h"

namespace impasto {

/// Places the parts of a slider, a scrollbar or a scroll view. `measured` says that all rectangles
/// have been laid out once, so that a view knows whether its content needs a scrollbar.
void drive_control(const SceneContext& context, const GameObject& object, bool measured,
                   RectTransforms& rects);

/// Switches off those of a scroll view's bars that hide while its content fits.
void hide_idle_scrollbars(const SceneContext& context, const GameObject& object,
                          const RectTransforms& rects, Hierarchy& hierarchy);

/// What a control does to the look of a graphic.
struct ControlLook {
  glm::vec4 tint{1};
  Field sprite;  ///< In place of an Image's own, if it is present.
};

/// By the graphic's object. Throws `Error`.
std::map<const GameObject*, ControlLook> read_control_looks(const SceneContext& context);

}  // namespace impasto
