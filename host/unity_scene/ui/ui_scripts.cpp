#include "ui_scripts.h"

#include <algorithm>

namespace impasto {
namespace {

struct KnownScript {
  UiScript script;
  std::string_view guid;
  std::int64_t old_id = 0;      // Before Unity 2019.2, all were in one library.
  const char* field = nullptr;  // One that only it and its subclasses save.
};

// clang-format off
constexpr KnownScript kKnownScripts[] = {
    {UiScript::Image, "fe87c0e1cc204ed48ad3b37840f39efc", -765806418, "m_FillCenter"},
    {UiScript::RawImage, "1344c3c82d62a2a41a3576d8abb8e3ea", -98529514, "m_UVRect"},
    {UiScript::Text, "5f7201a12d95ffc409449d95f23cf332", 708705254, "m_FontData"},
    {UiScript::TextMeshPro, "f4688fdb7df04437aeb418b961361dc5", 0, "m_fontSizeBase"},
    {UiScript::TextMeshPro, "9541d86e2fd84c1d9990edf0852d74ab"},
    {UiScript::Mask, "31a19414c41e5ae4aae2af33fee712f6", -1200242548, "m_ShowMaskGraphic"},
    {UiScript::RectMask, "3312d7739989d2b4e91e6319e9a96d76", -146154839},
    {UiScript::Shadow, "cfabb0440166ab443bba8876756fdfa9", 1573420865, "m_EffectDistance"},
    {UiScript::Outline, "e19747de3f5aca642ab2be37e372fb86", -900027084},
    {UiScript::CanvasScaler, "0cd44c1031e13a943bb63640046fad76", 1980459831, "m_UiScaleMode"},
    {UiScript::HorizontalGroup, "30649d3a9faa99c48a7b1166b86bf2a0", -405508275},
    {UiScript::VerticalGroup, "59f8146938fff824cb5fd77236b75775", 1297475563},
    {UiScript::GridGroup, "8a8695521f0d02e499659fee002a26c2", -2095666955, "m_ConstraintCount"},
    {UiScript::LayoutElement, "306cc8c2b49d7114eaa3623786fc2126", 1679637790, "m_IgnoreLayout"},
    {UiScript::ContentSizeFitter, "3245ec927659c4140ac4f8d17403cc18", 1741964061, "m_HorizontalFit"},
    {UiScript::AspectRatioFitter, "86710e43de46f6f4bac7c8e50813a599", -1254083943, "m_AspectMode"},
    {UiScript::ScrollRect, "1aa08ab6e0800fa44ae55d278d1423e3", 1367256648, "m_DecelerationRate"},
    {UiScript::Toggle, "9085046f02f69544eb97fd06b6048fe2", 2109663825, "toggleTransition"},
    {UiScript::Slider, "67db9e8f0e2ae9c40bc1e2b64352a6b4", -113659843, "m_FillRect"},
    {UiScript::Scrollbar, "2a4db7a114972834c8e4117be1d82ba3", -2061169968, "m_NumberOfSteps"},
    // Button, InputField and Dropdown.
    {UiScript::Selectable, "4e29b1a8efbd4b44bb3f3716e73f07ff", 1392445389, "m_TargetGraphic"},
    {UiScript::Selectable, "d199490a83bb2b844b9695cbf13b01ef", 575553740},
    {UiScript::Selectable, "0d0b652f32a2cc243917e4028fa0f046", 853051423},
    // GraphicRaycaster, EventSystem and StandaloneInputModule.
    {UiScript::Idle, "dc42784cf147c0c48a680349fa168899", 1301386320},
    {UiScript::Idle, "76c392e42b5098c458856cdf6ecaaaa1", -619905303},
    {UiScript::Idle, "4f231c4fb786f3946a6b90b886c48677", 1077351063},
    // What TextMeshPro adds below a text for its fallback fonts, which the text itself draws here.
    {UiScript::Idle, "058cba836c1846c3aa1c5fd2e28aea77", 0, "m_TextComponent"}};
// clang-format on

const KnownScript* known_script(const UnityObject& component) {
  const Reference script = component["m_Script"].reference();
  const bool in_library = script.guid == "f70555f144d8491a825f0804e09c671c" ||
                          script.guid == "f5f67c52d1564df4a8936ccd202a3bd8";
  const auto* found = std::ranges::find_if(kKnownScripts, [&](const KnownScript& known) {
    return in_library ? known.old_id == script.id : known.guid == script.guid;
  });
  return found != std::end(kKnownScripts) ? found : nullptr;
}

template <typename Accepts>
const UnityObject* first_enabled_script(const GameObject& object, const Accepts& accepts) {
  const auto found = std::ranges::find_if(object.components, [&](const UnityObject* each) {
    return accepts(script_of(*each)) && (*each)["m_Enabled"].text() != "0";
  });
  return found != object.components.end() ? *found : nullptr;
}

}  // namespace

bool is_unitys_script(const UnityObject& component) { return known_script(component) != nullptr; }

UiScript script_of(const UnityObject& component) {
  if (component.type != ClassId::MonoBehaviour) return UiScript::Unknown;
  if (const KnownScript* known = known_script(component)) return known->script;
  for (const KnownScript& known : kKnownScripts) {
    if (known.field != nullptr && component[known.field]) return known.script;
  }
  return component["m_Material"] && component["m_Color"] && component["m_RaycastTarget"]
             ? UiScript::OtherGraphic
             : UiScript::Unknown;
}

const UnityObject* find_script(const GameObject& object, UiScript script) {
  return first_enabled_script(object, [&](UiScript each) { return each == script; });
}

const UnityObject* find_graphic(const GameObject& object) {
  // A TextMeshPro text with a MeshRenderer stands in the world, and is no part of a canvas.
  return object.component(ClassId::MeshRenderer) != nullptr &&
                 find_script(object, UiScript::TextMeshPro) != nullptr
             ? nullptr
             : first_enabled_script(object, is_graphic);
}

glm::vec2 alignment_of_anchor(const Field& anchor) {
  const int index = anchor.integer(0, 0, 8);
  return glm::vec2(index % 3, index / 3) / 2.0F;
}

}  // namespace impasto
