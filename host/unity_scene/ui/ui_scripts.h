// Unity's user interface is made of scripts. This tells which of them a MonoBehaviour is.
#pragma once

#include "../hierarchy.h"

namespace impasto {

enum class UiScript : std::uint8_t {
  Unknown,
  // The graphics.
  Image,
  RawImage,
  Text,
  TextMeshPro,
  OtherGraphic,  ///< A script makes its mesh.

  Mask,
  RectMask,
  Shadow,
  Outline,
  CanvasScaler,
  HorizontalGroup,
  VerticalGroup,
  GridGroup,
  LayoutElement,
  ContentSizeFitter,
  AspectRatioFitter,
  ScrollRect,
  // The controls, which all tint a graphic.
  Selectable,
  Toggle,
  Slider,
  Scrollbar,

  Idle  ///< It changes nothing in a frame that no one has touched.
};

constexpr bool is_graphic(UiScript script) {
  return script >= UiScript::Image && script <= UiScript::OtherGraphic;
}
constexpr bool is_control(UiScript script) {
  return script >= UiScript::Selectable && script <= UiScript::Scrollbar;
}

/// Whether the component is one of Unity's own scripts, and no class that derives from one.
bool is_unitys_script(const UnityObject& component);
/// Unity's own scripts are known by their ids, and those that derive from them by their fields.
UiScript script_of(const UnityObject& component);

/// The object's first enabled script of that kind; else null.
const UnityObject* find_script(const GameObject& object, UiScript script);
/// Its enabled graphic; else null.
const UnityObject* find_graphic(const GameObject& object);

/// One of Unity's nine anchors, as shares of a rectangle from its top left.
glm::vec2 alignment_of_anchor(const Field& anchor);

}  // namespace impasto
