#include "graphic_meshes.h"

#include <fmt/core.h>

#include "../sprites/sprite_readers.h"
#include "impasto/limits.h"

namespace impasto {
namespace {

enum class ImageType : std::uint8_t { Simple, Sliced, Tiled, Filled };

ImageType type_of_image(const UnityObject& image) {
  return image["m_Type"].choice(ImageType::Simple, ImageType::Filled);
}

Field sprite_field(const Graphic& image) {
  return image.look.sprite ? image.look.sprite : image.component["m_Sprite"];
}

// How many of the sprite's pixels one unit of the canvas has.
float sprite_pixels_per_unit(const Graphic& image, const Sprite& sprite) {
  return sprite.pixels_per_unit / image.canvas.reference_pixels_per_unit;
}

// The largest rectangle of the sprite's shape that fits. It keeps the object's pivot.
Area with_sprites_aspect(const Area& rect, const Sprite& sprite) {
  const glm::vec2 fits = rect.size() / sprite.size;
  if (rect.empty()) return rect;
  const glm::vec2 shrink = std::min(fits.x, fits.y) / fits;
  return {rect.low * shrink, rect.high * shrink};
}

void add_sliced_image(const Graphic& image, const Sprite& sprite, const Area& rect,
                      GraphicMesh& made) {
  const UnityObject& fields = image.component;
  const bool has_border = sprite.border != glm::vec4(0);
  Slicing slicing{.pixels_per_unit = sprite_pixels_per_unit(image, sprite) *
                                     fields["m_PixelsPerUnitMultiplier"].number(1, 0.01F, 1e6F),
                  .tiled = type_of_image(fields) == ImageType::Tiled,
                  .centre = fields["m_FillCenter"].flag(true) || !has_border,
                  .kept = sprite.trimmed()};
  Mesh& mesh = made.parts[0].mesh;
  if (slicing.tiled && !has_border && sprite.atlas.empty() &&
      sprite.texture.sampler.wrap_u == Wrap::Repeat) {
    // The sampler repeats it, so one quad serves.
    const glm::vec2 tiles = rect.size() * slicing.pixels_per_unit / sprite.size;
    return add_quad(mesh, rect, {sprite.uv.low, sprite.uv.low + sprite.uv.size() * tiles});
  }
  add_slices(mesh, sprite, rect, slicing);
  made.is_rectangle = slicing.centre && (slicing.tiled || slicing.kept == kUnitArea);
  for (int half = 0; has_border && slicing.centre && half < 2; ++half) {
    Slicing part = slicing;
    part.centre = !(part.sides = half == 0);
    add_slices(made.halves.emplace_back(), sprite, rect, part);
  }
}

void add_image(const Graphic& image, Area rect, GraphicMesh& made) {
  const UnityObject& fields = image.component;
  const ImageType type = type_of_image(fields);
  const bool uses_mesh = type == ImageType::Simple && fields["m_UseSpriteMesh"].flag();
  const Sprite* sprite = image.context.sprites.get(sprite_field(image), type != ImageType::Tiled);
  FlatPart& part = made.parts.emplace_back();
  made.is_rectangle = true;
  if (sprite == nullptr) return add_quad(part.mesh, rect, kUnitArea);
  part.changes = {sprite->texture, sprite->atlas};
  // Unity leaves out the clear margin round a tight sprite's mesh.
  const Area kept = type == ImageType::Tiled ? kUnitArea : sprite->trimmed();
  if (sprite->is_traced && (uses_mesh || kept != kUnitArea))
    made.approximate.emplace_back(kTracedSprite);
  if (type == ImageType::Sliced || type == ImageType::Tiled)
    return add_sliced_image(image, *sprite, rect, made);
  const Area place = fields["m_PreserveAspect"].flag() ? with_sprites_aspect(rect, *sprite) : rect;
  made.is_rectangle = type == ImageType::Simple && !uses_mesh && place == rect && kept == kUnitArea;
  if (type == ImageType::Simple) made.sprite = sprite->rect();
  if (uses_mesh) return add_sprite(part.mesh, *sprite, place);
  const Fill fill{fields["m_FillMethod"].choice(Fill::Method::Radial360, Fill::Method::Radial360),
                  fields["m_FillOrigin"].integer(0, 0, 3), fields["m_FillClockwise"].flag(true),
                  type == ImageType::Filled ? fields["m_FillAmount"].number(1, 0, 1) : 1};
  add_fill(part.mesh, place.at(kept), sprite->uv.at(kept), fill);
}

void add_raw_image(const Graphic& image, const Area& rect, GraphicMesh& made) {
  const Field reference = image.component["m_Texture"], uv = image.component["m_UVRect"];
  FlatPart& part = made.parts.emplace_back();
  if (!reference.reference().is_null()) {
    const MaterialTexture& map = part.changes.main_texture.emplace(
        image.context.resources.assets().texture(reference, "its texture"));
    if (!map.texture) fail(reference.where(), map.problem, "missing-texture");
  }
  add_quad(part.mesh, rect,
           {uv.vec2(), uv.vec2() + glm::vec2(uv["width"].number(1), uv["height"].number(1))});
  made.is_rectangle = true;
}

TextBlock text_of(const Graphic& text) {
  return script_of(text.component) == UiScript::Text
             ? TextBlock::of_text(text.context, text.component.fields(), text.canvas.scale)
             : TextBlock::of_text_mesh_pro(text.context, text.component.fields(), true,
                                           scale_of(text.object.world).y);
}

// Shadow puts one copy of the mesh under it, and Outline four.
void apply_effect(const UnityObject& effect, bool is_outline, Mesh& mesh) {
  const glm::vec2 distance = effect["m_EffectDistance"].vec2({1, -1});
  const glm::vec4 color = effect["m_EffectColor"].color({0, 0, 0, 0.5F});
  const bool takes_alpha = effect["m_UseGraphicAlpha"].flag(true);
  Mesh all;
  for (const glm::vec2 signs : {glm::vec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
    Mesh copy = mesh;
    for (glm::vec4& position : copy[Attribute::Position])
      position += glm::vec4(signs * distance, 0, 0);
    for (glm::vec4& own : copy[Attribute::Color])
      own = color * glm::vec4(1, 1, 1, takes_alpha ? own.a : 1);
    append_mesh(all, copy);
    if (!is_outline) break;
  }
  append_mesh(all, mesh);
  mesh = std::move(all);
}

// Gives a mesh its graphic's colour, effects and tint, in Unity's order.
void dress(const Graphic& graphic, UiScript script, Mesh& mesh) {
  const bool is_image = script == UiScript::Image || script == UiScript::RawImage;
  tint(mesh, is_image ? graphic.component["m_Color"].color(glm::vec4(1)) : glm::vec4(1));
  for (const UnityObject* effect : graphic.object.components) {
    const UiScript kind = script == UiScript::TextMeshPro ? UiScript::Unknown : script_of(*effect);
    if ((kind == UiScript::Shadow || kind == UiScript::Outline) &&
        (*effect)["m_Enabled"].flag(true))
      apply_effect(*effect, kind == UiScript::Outline, mesh);
    if (mesh.vertex_count() > limits::kMaxGraphicVertices && script != UiScript::TextMeshPro) {
      fail(graphic.component.fields().where(),
           fmt::format("this graphic is over Unity's limit of {} vertices",
                       limits::kMaxGraphicVertices),
           "limit");
    }
  }
  tint(mesh, graphic.look.tint);
}

}  // namespace

GraphicMesh mesh_of(const Graphic& graphic, const Area& rect) {
  const UiScript script = script_of(graphic.component);
  Resources& resources = graphic.context.resources;
  GraphicMesh made;
  if (script == UiScript::OtherGraphic)
    fail_unsupported(graphic.component.fields().where(),
                     "a script makes this graphic's mesh, and scripts do not run");
  if (const Field own = graphic.component["m_Material"]; script != UiScript::TextMeshPro)
    made.material = own.reference().is_null()
                        ? resources.built_in("Default UI Material", "UI/Default")
                        : resources.material(own);
  // Unity makes no mesh for a rectangle that is inside out.
  if (script != UiScript::TextMeshPro && (rect.size().x < 0 || rect.size().y < 0)) return made;
  if (script == UiScript::Image) {
    add_image(graphic, rect, made);
  } else if (script == UiScript::RawImage) {
    add_raw_image(graphic, rect, made);
  } else {
    const TextBlock text = text_of(graphic);
    made.parts = text.parts(rect);
    made.approximate = text.approximate();
    if (script == UiScript::TextMeshPro) made.material = text.material();
  }
  for (FlatPart& part : made.parts) dress(graphic, script, part.mesh);
  for (Mesh& half : made.halves) dress(graphic, script, half);
  std::erase_if(made.parts, [](const FlatPart& part) { return part.mesh.indices.empty(); });
  return made;
}

GraphicMesh plain_mesh(const SceneContext& context, const Area& rect) {
  GraphicMesh made;
  made.material = context.resources.built_in("Default UI Material", "UI/Default");
  add_quad(made.parts.emplace_back().mesh, rect, kUnitArea);
  tint(made.parts[0].mesh, glm::vec4(1));
  return made;
}

std::optional<float> preferred_length(const Graphic& graphic, int axis, float width) {
  const UiScript script = script_of(graphic.component);
  if (script == UiScript::Text || script == UiScript::TextMeshPro)
    return axis == 0 ? text_of(graphic).preferred_width()
                     : text_of(graphic).preferred_height(width);
  if (script != UiScript::Image) return {};
  const Sprite* sprite = graphic.context.sprites.get(sprite_field(graphic), false);
  if (sprite == nullptr) return 0;
  const ImageType type = type_of_image(graphic.component);
  const bool by_borders = type == ImageType::Sliced || type == ImageType::Tiled;
  return (by_borders ? sprite->border[axis] + sprite->border[axis + 2] : sprite->size[axis]) /
         sprite_pixels_per_unit(graphic, *sprite);
}

const char* component_name(const UnityObject& graphic) {
  constexpr std::array kNames = {"Image", "RawImage", "Text", "TextMeshProUGUI", "Graphic"};
  return kNames.at(static_cast<std::size_t>(script_of(graphic)) -
                   static_cast<std::size_t>(UiScript::Image));
}

}  // namespace impasto
