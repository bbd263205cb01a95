#include "rect_transforms.h"

#include "auto_layout.h"
#include "controls.h"

namespace impasto {
namespace {

RectTransform read_rect_transform(const Field& fields) {
  const auto read = [](const Field& field, glm::vec2 otherwise) {
    return glm::clamp(field.vec2(otherwise), -1e9F, 1e9F);
  };
  const RectTransform usual;
  return {read(fields["m_AnchorMin"], usual.anchor_min),
          read(fields["m_AnchorMax"], usual.anchor_max), read(fields["m_Pivot"], usual.pivot),
          read(fields.either("m_AnchoredPosition", "m_LocalPosition"), usual.position),
          read(fields["m_SizeDelta"], usual.size_delta)};
}

// Gives the objects their rectangles, and their places in their parents and in the world.
void move_objects(const RectTransforms& rects, const RootCanvases& canvases, Hierarchy& hierarchy) {
  for (const GameObject& each : hierarchy.objects()) {
    GameObject& object = hierarchy.change(each);
    const RootCanvas* root = canvases.of(object);
    const bool on_screen = root != nullptr && root->screen;
    // A root may have been placed by a scene file.
    const glm::mat4 above = object.parent != nullptr ? object.parent->world
                            : on_screen              ? root->world
                                                     : object.world * safe_inverse(object.local);
    object.active &= object.parent == nullptr || object.parent->active;
    if (const std::optional<RectTransform>& rect = rects[object.index]) {
      const Area around = object.parent != nullptr
                              ? object.parent->rect.value_or(Area{})
                              : Area{-rect->parent_size / 2.0F, rect->parent_size / 2.0F};
      object.rect = {-rect->pivot * rect->size, (1.0F - rect->pivot) * rect->size};
      const glm::vec2 place =
          around.at(glm::mix(rect->anchor_min, rect->anchor_max, rect->pivot)) + rect->position;
      const glm::vec4 moved(place - glm::vec2(object.local[3]), 0, 0);
      object.local[3] += moved;
      if (object.parent == nullptr && !on_screen) {
        object.world[3] += glm::mat4(above) * moved;
        continue;
      }
    }
    if (on_screen && root->object == &object) {
      object.world = root->world;
    } else if (object.parent != nullptr || on_screen) {
      object.world = above * object.local;
    }
  }
}

}  // namespace

void lay_out_rects(const SceneContext& context, const RootCanvases& canvases,
                   Hierarchy& hierarchy) {
  RectTransforms rects(hierarchy.objects().size());
  std::vector<const GameObject*> laid_out;
  for (const GameObject& object : hierarchy.objects()) {
    const RootCanvas* root = canvases.of(object);
    const UnityObject* fields = object.component(ClassId::RectTransform);
    if (root != nullptr && root->screen && root->object == &object) {
      rects[object.index] = {.size_delta = root->screen->size};
    } else if (fields != nullptr) {
      try {
        rects[object.index] = read_rect_transform(fields->fields());
      } catch (const Error& error) {
        hierarchy.change(object).problem = error.diagnostic();
        continue;
      }
      if (root != nullptr && object.parent == nullptr && root->object == nullptr)
        rects[object.index]->parent_size = root->screen->size;
    } else {
      continue;
    }
    laid_out.push_back(&object);
  }
  if (laid_out.empty()) return;

  // Widths come first, since a text's height depends on its width. Some sizes feed back into
  // others, which Unity settles over its first few frames.
  constexpr int kRounds = 3;
  for (int round = 0; round < kRounds; ++round) {
    for (const int axis : {0, 1}) {
      AutoLayout layout(context, canvases, rects, axis);
      for (const GameObject* object : laid_out) {
        RectTransform& rect = *rects[object->index];
        if (object->parent != nullptr && rects[object->parent->index])
          rect.parent_size = rects[object->parent->index]->size;
        rect.resolve(axis);
        if (!object->active || object->problem) continue;
        try {
          layout.apply(*object);
          if (axis == 0) drive_control(context, *object, round > 0, rects);
          if (axis == 1 && round == kRounds - 1)
            hide_idle_scrollbars(context, *object, rects, hierarchy);
        } catch (const Error& error) {
          hierarchy.change(*object).problem = error.diagnostic();
          context.approximate(object->path,
                              "its layout is not applied: " + error.diagnostic().message);
        }
      }
    }
  }
  move_objects(rects, canvases, hierarchy);
}

}  // namespace impasto
