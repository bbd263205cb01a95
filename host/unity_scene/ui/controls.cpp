#include "controls.h"

#include "ui_scripts.h"

namespace impasto {
namespace {

// The rectangle of the object that a reference names; else null.
template <typename Rects>
auto* rect_named(const SceneContext& context, const Field& reference, Rects& rects) {
  const GameObject* object = context.hierarchy.owner_of(reference);
  return object != nullptr && rects[object->index] ? &*rects[object->index] : nullptr;
}

// Anchors a part between two shares of a control's length, and across all of its width. The control
// runs left to right, right to left, bottom to top or top to bottom.
void anchor_along(const UnityObject& control, RectTransform* part, float from, float to) {
  if (part == nullptr) return;
  const int direction = control["m_Direction"].integer(0, 0, 3);
  const bool reversed = direction % 2 == 1;
  part->anchor_min = {0, 0};
  part->anchor_max = {1, 1};
  part->anchor_min[direction / 2] = reversed ? 1 - to : from;
  part->anchor_max[direction / 2] = reversed ? 1 - from : to;
}

void drive_slider(const SceneContext& context, const UnityObject& slider, RectTransforms& rects) {
  const float low = slider["m_MinValue"].number(), high = slider["m_MaxValue"].number(1);
  const float share = (slider["m_Value"].number() - low) / (high - low);
  const float value = share > 0 ? std::min(share, 1.0F) : 0;
  // A filled Image shows the value by its own amount, which is saved.
  const GameObject* fill = context.hierarchy.owner_of(slider["m_FillRect"]);
  const UnityObject* image = fill != nullptr ? find_script(*fill, UiScript::Image) : nullptr;
  const bool is_filled = image != nullptr && (*image)["m_Type"].integer() == 3;
  anchor_along(slider, rect_named(context, slider["m_FillRect"], rects), 0, is_filled ? 1 : value);
  anchor_along(slider, rect_named(context, slider["m_HandleRect"], rects), value, value);
}

// One of a scroll view's two bars.
struct ScrollBarSettings {
  enum class Visibility : std::uint8_t { Permanent, AutoHide, AutoHideAndExpand };
  ScrollBarSettings(const UnityObject& view, int axis) {
    const std::string name = axis == 0 ? "m_HorizontalScrollbar" : "m_VerticalScrollbar";
    reference = view[name];
    visibility =
        view[name + "Visibility"].choice(Visibility::Permanent, Visibility::AutoHideAndExpand);
    spacing = view[name + "Spacing"].number();
  }
  Field reference;
  Visibility visibility;
  float spacing;
};

// How much of a scroll view's content is in view, along an axis.
float share_in_view(const SceneContext& context, const GameObject& object, const UnityObject& view,
                    const RectTransforms& rects, int axis) {
  const RectTransform* content = rect_named(context, view["m_Content"], rects);
  const RectTransform* viewport = rect_named(context, view["m_Viewport"], rects);
  const float room = (viewport != nullptr ? *viewport : *rects[object.index]).size[axis];
  return content != nullptr && content->size[axis] > room + 0.01F
             ? std::max(room / content->size[axis], 0.0F)
             : 1;
}

// The scroll view that a bar belongs to sets the size of its handle.
void drive_scrollbar(const SceneContext& context, const GameObject& object, const UnityObject& bar,
                     RectTransforms& rects) {
  float size = bar["m_Size"].number(0.2F, 0, 1);
  for (const GameObject* above = object.parent; above != nullptr; above = above->parent) {
    const UnityObject* view =
        rects[above->index] ? find_script(*above, UiScript::ScrollRect) : nullptr;
    for (int axis = 0; view != nullptr && axis < 2; ++axis) {
      if (context.hierarchy.owner_of(ScrollBarSettings(*view, axis).reference) == &object)
        size = share_in_view(context, *above, *view, rects, axis);
    }
  }
  const float start = bar["m_Value"].number(0, 0, 1) * (1 - size);
  anchor_along(bar, rect_named(context, bar["m_HandleRect"], rects), start, start + size);
}

// A viewport that expands takes all the room that the bars in use leave.
void drive_scroll_view(const SceneContext& context, const GameObject& object,
                       const UnityObject& view, bool measured, RectTransforms& rects) {
  RectTransform* viewport = rect_named(context, view["m_Viewport"], rects);
  std::array<RectTransform*, 2> bars{};
  glm::vec2 taken(0);
  for (const int axis : {0, 1}) {
    const ScrollBarSettings bar(view, axis);
    if (bar.visibility != ScrollBarSettings::Visibility::AutoHideAndExpand) continue;
    bars.at(axis) = rect_named(context, bar.reference, rects);
    if (bars.at(axis) != nullptr && measured &&
        share_in_view(context, object, view, rects, axis) < 1)
      taken[1 - axis] = bars.at(axis)->size[1 - axis] + bar.spacing;
  }
  if (viewport == nullptr || (bars[0] == nullptr && bars[1] == nullptr)) return;
  *viewport = {{0, 0}, {1, 1}, viewport->pivot, {0, 0}, -taken, viewport->size};
  for (const int axis : {0, 1}) {
    RectTransform* bar = bars[0] != nullptr && bars[1] != nullptr ? bars.at(axis) : nullptr;
    if (bar == nullptr) continue;
    bar->anchor_min[axis] = bar->position[axis] = 0;
    bar->anchor_max[axis] = 1;
    bar->size_delta[axis] = -taken[axis];
  }
}

bool is_interactable(const GameObject& object, const UnityObject& control) {
  for (const GameObject* above = &object; above != nullptr; above = above->parent) {
    const UnityObject* group = above->enabled_component(ClassId::CanvasGroup);
    if (group == nullptr) continue;
    if (!(*group)["m_Interactable"].flag(true)) return false;
    if ((*group)["m_IgnoreParentGroups"].flag()) break;
  }
  return control["m_Interactable"].flag(true);
}

}  // namespace

void drive_control(const SceneContext& context, const GameObject& object, bool measured,
                   RectTransforms& rects) {
  for (const UnityObject* component : object.components) {
    const UiScript script = script_of(*component);
    if (script == UiScript::Unknown || !(*component)["m_Enabled"].flag(true)) continue;
    if (script == UiScript::Slider) drive_slider(context, *component, rects);
    if (script == UiScript::Scrollbar) drive_scrollbar(context, object, *component, rects);
    if (script == UiScript::ScrollRect)
      drive_scroll_view(context, object, *component, measured, rects);
  }
}

void hide_idle_scrollbars(const SceneContext& context, const GameObject& object,
                          const RectTransforms& rects, Hierarchy& hierarchy) {
  const UnityObject* view = find_script(object, UiScript::ScrollRect);
  for (int axis = 0; view != nullptr && axis < 2; ++axis) {
    const ScrollBarSettings bar(*view, axis);
    const GameObject* owner = hierarchy.owner_of(bar.reference);
    if (owner != nullptr && bar.visibility != ScrollBarSettings::Visibility::Permanent &&
        share_in_view(context, object, *view, rects, axis) == 1)
      hierarchy.change(*owner).active = false;
  }
}

std::map<const GameObject*, ControlLook> read_control_looks(const SceneContext& context) {
  enum class Transition : std::uint8_t { None, Tint, SpriteSwap, Animation };
  std::map<const GameObject*, ControlLook> looks;
  context.for_each_enabled(
      ClassId::MonoBehaviour, "Selectable",
      [&](const GameObject& object, const UnityObject& control) {
        const UiScript script = script_of(control);
        if (!is_control(script)) return;
        ControlLook& look = looks[context.hierarchy.owner_of(control["m_TargetGraphic"])];
        const bool interactable = is_interactable(object, control);
        const Transition transition =
            control["m_Transition"].choice(Transition::Tint, Transition::Animation);
        if (const Field colors = control["m_Colors"]; transition == Transition::Tint) {
          const glm::vec4 color =
              interactable
                  ? colors["m_NormalColor"].color(glm::vec4(1))
                  : colors["m_DisabledColor"].color({glm::vec3(200.0F / 255), 128.0F / 255});
          look.tint = color * colors["m_ColorMultiplier"].number(1);
        }
        if (const Field sprite = control["m_SpriteState"]["m_DisabledSprite"];
            transition == Transition::SpriteSwap && !interactable && !sprite.reference().is_null())
          look.sprite = sprite;
        if (script == UiScript::Toggle && !control["m_IsOn"].flag())
          looks[context.hierarchy.owner_of(control["graphic"])].tint.a = 0;
      });
  return looks;
}

}  // namespace impasto
