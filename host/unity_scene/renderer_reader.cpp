#include "renderer_reader.h"

#include <algorithm>
#include <utility>

#include "fail.h"
#include "mesh_readers.h"
#include "particle_reader.h"
#include "sorting_groups.h"
#include "sprites/sprite_readers.h"
#include "text/text_block.h"
#include "ui/ui_scripts.h"

namespace impasto {
namespace {

// A class of component that draws something. Either `read` or `unsupported` is set, except for
// particles.
struct RendererClass {
  ClassId type;
  const char* name;
  void (*read)(const SceneContext&, const GameObject&, const UnityObject&, Object&) = nullptr;
  const char* unsupported = nullptr;  // What the message says is not drawn.
};

// A trail has no length until its object moves.
void read_trail_renderer(const SceneContext& context, const GameObject& owner,
                         const UnityObject& /*renderer*/, Object& /*object*/) {
  context.approximate(owner.path, "its trail is empty, since only a running game moves it");
}

constexpr RendererClass kRendererClasses[] = {
    {ClassId::MeshRenderer, "MeshRenderer", read_mesh_renderer},
    {ClassId::SkinnedMeshRenderer, "SkinnedMeshRenderer", read_skinned_renderer},
    {ClassId::LineRenderer, "LineRenderer", read_line_renderer},
    {ClassId::TrailRenderer, "TrailRenderer", read_trail_renderer},
    {ClassId::ParticleSystemRenderer, "ParticleSystemRenderer"},
    {ClassId::SpriteRenderer, "SpriteRenderer", read_sprite_renderer},
    {ClassId::SpriteMask, "SpriteMask", read_sprite_mask},
    {ClassId::TilemapRenderer, "TilemapRenderer", read_tilemap_renderer},
    {ClassId::SpriteShapeRenderer, "SpriteShapeRenderer", nullptr, "sprite shapes"},
    {ClassId::Terrain, "Terrain", nullptr, "terrains"},
    {ClassId::BillboardRenderer, "BillboardRenderer", nullptr, "billboard assets"},
    {ClassId::VfxRenderer, "VFXRenderer", nullptr, "visual effect graphs"},
    {ClassId::LegacyParticleRenderer, "ParticleRenderer", nullptr,
     "the particles of before Unity 3.5"},
    {ClassId::Projector, "Projector", nullptr, "projectors"},
    {ClassId::LensFlare, "LensFlare", nullptr, "lens flares"},
    {ClassId::Halo, "Halo", nullptr, "halos"},
    {ClassId::GuiText, "GUIText", nullptr, "GUI elements"},
    {ClassId::GuiTexture, "GUITexture", nullptr, "GUI elements"}};
constexpr RendererClass kTextMesh{ClassId::MeshRenderer, "TextMesh", read_text_renderer};
constexpr RendererClass kTextMeshPro{ClassId::MeshRenderer, "TextMeshPro", read_text_renderer};

// Null if the component draws nothing, or is a graphic of a canvas.
const RendererClass* class_of(const GameObject& owner, const UnityObject& component) {
  if (component.type == ClassId::MeshRenderer) {
    if (owner.component(ClassId::TextMesh) != nullptr) return &kTextMesh;
    const auto is_pro = [](const UnityObject* each) {
      return script_of(*each) == UiScript::TextMeshPro;
    };
    if (std::ranges::any_of(owner.components, is_pro)) return &kTextMeshPro;
  }
  const auto* found = std::ranges::find(kRendererClasses, component.type, &RendererClass::type);
  return found == std::end(kRendererClasses) ? nullptr : found;
}

// The range of sizes on screen over which each renderer of a LOD group is drawn.
std::map<const UnityObject*, LevelOfDetail> read_lod_groups(const SceneContext& context) {
  std::map<const UnityObject*, LevelOfDetail> levels;
  context.for_each_enabled(
      ClassId::LodGroup, "LODGroup", [&](const GameObject& owner, const UnityObject& group) {
        const glm::vec3 scale = scale_of(owner.world);
        LevelOfDetail level{owner.world * glm::vec4(group["m_LocalReferencePoint"].vec3(), 1),
                            group["m_Size"].number(1) * std::max({scale.x, scale.y, scale.z}) *
                                context.settings.lod_bias,
                            HUGE_VALF};
        const std::vector<Field> lods = group["m_LODs"].children();
        for (std::size_t i = 0; i < lods.size(); ++i) {
          // A level that the quality level skips gets an empty range.
          const bool skipped = i + 1 < lods.size() && std::cmp_less(i, context.settings.first_lod);
          level.most = std::exchange(
              level.least, skipped ? HUGE_VALF : lods[i]["screenRelativeHeight"].number());
          for (const Field& entry : lods[i]["renderers"].children()) {
            // A renderer that is in several levels spans them all.
            levels.try_emplace(context.hierarchy.prefabs().find(entry["renderer"]), level)
                .first->second.least = level.least;
          }
        }
        if (group["m_FadeMode"].flag())
          context.approximate(owner.path, "its levels of detail do not cross-fade");
      });
  return levels;
}

Object object_for(const SceneContext& context, const GameObject& owner, const UnityObject& renderer,
                  const char* component) {
  const SortingOrder order = context.settings.order_of(renderer.fields());
  const bool is_solid = renderer.type == ClassId::MeshRenderer ||
                        renderer.type == ClassId::SkinnedMeshRenderer ||
                        renderer.type == ClassId::LineRenderer;
  return {.name = owner.path,
          .transform = owner.world,
          .sorting_order = order.order,
          .where = renderer.fields().where(),
          .layer = owner.layer(),
          .sorting_layer = order.layer,
          .cast_shadows = renderer["m_CastShadows"].choice(
              is_solid ? ShadowCasting::On : ShadowCasting::Off, ShadowCasting::ShadowsOnly),
          .receive_shadows = renderer["m_ReceiveShadows"].flag(is_solid),
          .batch_mode = BatchMode::Dynamic,
          .component = component};
}

}  // namespace

void read_renderers(const SceneContext& context, bool all_particles_play,
                    const Progress& progress) {
  constexpr std::size_t kObjectsPerReport = 64;
  Scene& scene = context.scene;
  ParticleReader particles(context, all_particles_play);
  const std::map<const UnityObject*, LevelOfDetail> levels = read_lod_groups(context);
  std::uint64_t triangles = 0;
  std::vector<const GameObject*> owners;  // Of the objects that are added.
  const auto read = [&](const GameObject& owner, const UnityObject& component,
                        const RendererClass& kind) {
    if (!component["m_Enabled"].flag(true)) return;
    if (kind.unsupported != nullptr)
      return scene.left_out.push_back(
          {owner.path, kind.name, std::string(kind.unsupported) + " are not drawn"});
    if (owner.problem) throw Error(ErrorKind::BadInput, *owner.problem);
    Object object = object_for(context, owner, component, kind.name);
    if (const auto level = levels.find(&component); level != levels.end())
      object.lod = level->second;
    kind.read != nullptr ? kind.read(context, owner, component, object)
                         : particles.attach(owner, component, object);
    for (const Submesh& submesh : object.submeshes)
      triangles += submesh.mesh ? submesh.mesh->primitive_count() : 0;
    scene.objects.push_back(std::move(object));
    owners.push_back(&owner);
  };
  for (std::size_t done = 0; const GameObject& owner : context.hierarchy.objects()) {
    if (progress && ++done % kObjectsPerReport == 0)
      progress("loading objects", done - 1, context.hierarchy.objects().size());
    if (!owner.active) continue;
    for (const UnityObject* component : owner.components) {
      if (component->type == ClassId::Missing)
        scene.left_out.push_back(
            {owner.path, "PrefabInstance", std::string((*component)["cause"].text())});
      const RendererClass* kind = class_of(owner, *component);
      try {
        if (kind != nullptr) read(owner, *component, *kind);
      } catch (const Error& error) {
        context.leave_out(owner, kind->name, error);
      }
    }
    if (!scene.objects.empty()) check_scene_triangles(triangles, scene.objects.back().where);
  }
  apply_sorting_groups(context, owners);
}

}  // namespace impasto
