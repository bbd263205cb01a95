#include "sprite_readers.h"

#include <climits>

namespace impasto {

std::optional<StencilState> mask_interaction_of(const UnityObject& renderer) {
  const std::int64_t interaction = renderer["m_MaskInteraction"].integer();
  if (interaction != 1 && interaction != 2) return {};
  // Visible inside a mask, or outside all of them.
  const StencilFace face{interaction == 1 ? Compare::LEqual : Compare::Greater};
  return StencilState{.ref = 1, .front = face, .back = face};
}

Submesh sprite_submesh(const SceneContext& context, const UnityObject& renderer,
                       const Sprite& sprite) {
  const std::vector<Field> materials = renderer["m_Materials"].children();
  // The colour and the flips are in the mesh.
  const MaterialChanges changes{.main_texture = sprite.texture,
                                .atlas = sprite.atlas,
                                .values = {{"_RendererColor", glm::vec4(1)},
                                           {"_Flip", glm::vec4(1)},
                                           {"_EnableExternalAlpha", {}}},
                                .stencil = mask_interaction_of(renderer)};
  return context.resources.changed(
      materials.empty() ? context.resources.built_in("Sprites-Default", "Sprites/Default")
                        : context.resources.material(materials[0]),
      changes);
}

void read_sprite_renderer(const SceneContext& context, const GameObject& owner,
                          const UnityObject& renderer, Object& object) {
  enum class DrawMode : std::uint8_t { Simple, Sliced, Tiled };
  const DrawMode mode = renderer["m_DrawMode"].choice(DrawMode::Simple, DrawMode::Tiled);
  const Sprite* sprite = context.sprites.get(renderer["m_Sprite"], mode == DrawMode::Simple);
  if (sprite == nullptr) return;
  const glm::vec2 size =
      mode == DrawMode::Simple ? sprite->area().size() : renderer["m_Size"].vec2({1, 1});
  const Area place{-sprite->pivot * size, (1.0F - sprite->pivot) * size};
  Mesh mesh;
  if (mode == DrawMode::Simple) {
    add_sprite(mesh, *sprite, place);
    if (sprite->is_traced) object.approximate.emplace_back(kTracedSprite);
  } else {
    Slicing slicing{sprite->pixels_per_unit, mode == DrawMode::Tiled};
    if (renderer["m_SpriteTileMode"].flag())
      slicing.stretch_threshold = renderer["m_AdaptiveModeThreshold"].number(0.5F, 0, 1);
    add_slices(mesh, *sprite, place, slicing);
  }
  const glm::vec4 flip(renderer["m_FlipX"].flag() ? -1 : 1, renderer["m_FlipY"].flag() ? -1 : 1, 1,
                       1);
  for (glm::vec4& position : mesh[Attribute::Position]) position *= flip;
  tint(mesh, renderer["m_Color"].color(glm::vec4(1)));
  finish_flat_mesh(mesh, context.scene.linear);

  object.submeshes = {sprite_submesh(context, renderer, *sprite)};
  object.submeshes[0].mesh = std::make_shared<Mesh>(std::move(mesh));
  if (mode == DrawMode::Simple) object.submeshes[0].sprite = sprite->rect();
  object.content = Content::Sprite;
  const bool by_pivot = renderer["m_SpriteSortPoint"].flag();
  object.sort_point =
      owner.world * (flip * glm::vec4(by_pivot ? glm::vec2(0) : place.centre(), 0, 1));
}

void read_sprite_mask(const SceneContext& context, const GameObject& /*owner*/,
                      const UnityObject& mask, Object& object) {
  const Sprite* sprite = context.sprites.get(mask["m_Sprite"]);
  if (sprite == nullptr) return;
  const auto mesh = std::make_shared<Mesh>();
  add_sprite(*mesh, *sprite, sprite->area());
  if (sprite->is_traced) object.approximate.emplace_back(kTracedSprite);
  // It masks what is above the back of its range, up to and with the front.
  SortingOrder back{INT_MIN, 0}, front{INT_MAX, 0};
  if (mask["m_IsCustomRangeActive"].flag()) {
    back = context.settings.order_of(mask["m_BackSortingLayerID"], mask["m_BackSortingOrder"]);
    front = std::max(back, context.settings.order_of(mask["m_FrontSortingLayerID"],
                                                     mask["m_FrontSortingOrder"]));
  }
  for (const auto& [after, operation] :
       {std::pair{back, StencilOp::IncrSat}, {front, StencilOp::DecrSat}}) {
    MaterialChanges changes{sprite->texture, sprite->atlas};
    changes.set("_Cutoff", mask["m_MaskAlphaCutoff"].number(0.2F));
    changes.set("_StencilOp", static_cast<float>(operation));
    Submesh& submesh = object.submeshes.emplace_back(context.resources.changed(
        context.resources.built_in("Sprites-Mask", "Sprites/Mask"), changes));
    submesh.mesh = mesh;
    submesh.after = after;
  }
  object.content = Content::Sprite;
}

}  // namespace impasto
