// The mesh of one graphic, in its own rectangle: an Image, a RawImage or a text, with its effects.
#pragma once

#include "../text/text_block.h"
#include "controls.h"
#include "ui_scripts.h"

namespace impasto {

struct Graphic {
  const SceneContext& context;
  const GameObject& object;
  const UnityObject& component;
  const RootCanvas& canvas;
  ControlLook look;
};

struct GraphicMesh {
  std::vector<FlatPart> parts;  ///< One for each texture.
  std::size_t material = 0;     ///< In `Scene::materials`, before any part's changes.
  /// For a sliced Image with Fill Center: its one part, as the frame and the centre.
  std::vector<Mesh> halves;
  bool is_rectangle = false;  ///< It covers its rectangle with quads.
  std::vector<std::string> approximate;
  std::shared_ptr<const SpriteRect> sprite;  ///< For a Simple Image.
};

/// Throws `Error`.
GraphicMesh mesh_of(const Graphic& graphic, const Area& rect);
/// A white rectangle.
GraphicMesh plain_mesh(const SceneContext& context, const Area& rect);

/// The width, or the height at that width, that it asks of a layout; nothing if it asks for none.
/// Throws `Error`.
std::optional<float> preferred_length(const Graphic& graphic, int axis, float width);

/// Unity's name for its class, for reports.
const char* component_name(const UnityObject& graphic);

}  // namespace impasto
