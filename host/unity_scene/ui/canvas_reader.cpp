#include "canvas_reader.h"

#include <algorithm>

#include "canvas_batches.h"
#include "graphic_meshes.h"

namespace impasto {
namespace {

// What an object takes over from those above it.
struct Inherited {
  const RootCanvas* root = nullptr;
  const GameObject* canvas = nullptr;   // The nearest, which has draw calls of its own.
  std::shared_ptr<SortingGroup> group;  // Of the nearest canvas that is sorted by itself.
  bool is_drawn = true;
  glm::mat4 to_root{1};      // From the object's space to the root canvas's.
  float alpha = 1;           // Of its canvas groups.
  int masks = 0;             // How many Masks it is under.
  std::optional<Area> clip;  // Of its RectMask2Ds, in the root canvas's space.
  glm::vec2 softness{0};
};

Area bounds_in_root(const Area& rect, const glm::mat4& to_root) {
  Bounds bounds;
  bounds.add({{rect.low, 0}, {rect.high, 0}}, to_root);
  return area_of(bounds);
}

bool is_upright(const glm::mat4& to_root) {
  constexpr float kSlight = 1e-5F;
  return std::abs(to_root[0].y) + std::abs(to_root[1].x) + std::abs(to_root[0].z) +
             std::abs(to_root[1].z) <=
         kSlight * std::abs(to_root[0].x);
}

// Moves a rectangle's sides to the nearest pixels of the screen.
Area snapped_to_pixels(const Area& rect, const Inherited& state) {
  const glm::vec2 scale = glm::vec2(state.to_root[0].x, state.to_root[1].y) * state.root->scale;
  if (!is_upright(state.to_root) || scale.x * scale.y == 0) return rect;
  const glm::vec2 origin =
      (glm::vec2(state.to_root[3]) + state.root->screen->size / 2.0F) * state.root->scale;
  const auto snap = [&](glm::vec2 point) {
    return (glm::round(origin + point * scale) - origin) / scale;
  };
  return {snap(rect.low), snap(rect.high)};
}

// Sets the stencil properties of a UI shader. Each Mask has a bit, from the lowest; a graphic shows
// where the bits of all the Masks above it are set.
void set_stencil(MaterialChanges& changes, int masks, GraphicLabel::Masking masking, bool shows) {
  constexpr float kEqual = 3, kAlways = 8;  // Unity's numbers.
  const bool writes = masking != GraphicLabel::Masking::None;
  if (masks == 0 && !writes) return;
  const int above = (1 << masks) - 1, with_own = 2 * above + 1;
  const bool restores = masking == GraphicLabel::Masking::Restores;
  const StencilOp operation = !writes                  ? StencilOp::Keep
                              : restores && masks == 0 ? StencilOp::Zero
                                                       : StencilOp::Replace;
  changes.set("_Stencil",
              static_cast<float>(writes && (!restores || masks == 0) ? with_own : above));
  changes.set("_StencilComp", masks == 0 ? kAlways : kEqual);
  changes.set("_StencilOp", static_cast<float>(operation));
  changes.set("_StencilReadMask", static_cast<float>(masks == 0 ? 255 : above));
  changes.set("_StencilWriteMask", static_cast<float>(!writes ? 0 : masks == 0 ? 255 : with_own));
  changes.set("_ColorMask", shows && !restores ? 15 : 0);
  if (writes) changes.keywords.insert("UNITY_UI_ALPHACLIP");
}

// Sets what a canvas gives to every shader that it draws with.
void set_canvas_values(MaterialChanges& changes, const Inherited& state, bool clipped) {
  constexpr float kLEqual = 4, kAlways = 8, kFar = 32767;
  const bool overlay = state.root->screen && !state.root->screen->camera;
  const Area clip = clipped ? *state.clip : Area{{-kFar, -kFar}, {kFar, kFar}};
  changes.set("unity_GUIZTestMode", overlay ? kAlways : kLEqual);
  changes.values["_ClipRect"] = {clip.low, clip.high};
  changes.set("_UIMaskSoftnessX", state.softness.x);
  changes.set("_UIMaskSoftnessY", state.softness.y);
  changes.set("_TextureSampleAdd", 0);
  changes.set("_UIVertexColorAlwaysGammaSpace", 0);
  if (clipped) changes.keywords.insert("UNITY_UI_CLIP_RECT");
}

class CanvasReader {
 public:
  CanvasReader(const SceneContext& context, const RootCanvases& canvases)
      : context_(context), canvases_(canvases), looks_(read_control_looks(context)) {}

  void run() {
    for (const GameObject& object : context_.hierarchy.objects()) {
      if (object.parent == nullptr) visit(object, {});
    }
    number_batches();
  }

 private:
  // A submesh of one of the scene's objects.
  struct Placed {
    std::size_t object, submesh;
    Area bounds;
  };

  void enter_canvas(const GameObject& object, Inherited& state) {
    const RootCanvas* root = canvases_.of(object);
    const UnityObject* canvas = object.component(ClassId::Canvas);
    const bool is_root = root != state.root;
    state.root = root;
    state.to_root =
        is_root && root->object == &object ? glm::mat4(1) : state.to_root * object.local;
    if (canvas == nullptr && !is_root) return;
    const Field fields = canvas != nullptr ? canvas->fields() : Field();
    state.canvas = &object;
    state.is_drawn &= root->is_drawn && fields["m_Enabled"].flag(true);
    if (!is_root && !fields["m_OverrideSorting"].flag()) return;
    SortingOrder order = context_.settings.order_of(fields);
    if (root->screen && !root->screen->camera) order.layer = 0;  // Overlays have no layers.
    state.group = std::make_shared<SortingGroup>(
        SortingGroup{static_cast<std::uint32_t>(context_.scene.objects.size() + ++groups_), order,
                     object.world[3]});
    state.masks = 0;
    state.clip.reset();
  }

  // Applies the components that act on the object's own graphic too.
  void enter(const GameObject& object, Inherited& state) {
    if (canvases_.of(object) != nullptr) enter_canvas(object, state);
    if (const UnityObject* group = object.enabled_component(ClassId::CanvasGroup))
      state.alpha = ((*group)["m_IgnoreParentGroups"].flag() ? 1 : state.alpha) *
                    (*group)["m_Alpha"].number(1, 0, 1);
  }

  static void clip_children(const GameObject& object, const Field& mask, Inherited& state) {
    const Area own = bounds_in_root(object.rect.value_or(Area{}), state.to_root)
                         .inset(mask["m_Padding"].components("xyzw", {}));
    state.clip = own.intersection(state.clip.value_or(own));
    state.softness = mask["m_Softness"].vec2();
  }

  // The depth of the hierarchy is limited, and so that of this recursion.
  void visit(const GameObject& object, Inherited state) {
    constexpr int kStencilBits = 8;
    if (!object.active) return;
    const UnityObject *graphic = nullptr, *mask = nullptr;
    const std::size_t index = context_.scene.objects.size();
    const GameObject* outer_canvas = state.canvas;
    try {
      graphic = find_graphic(object);
      if (graphic != nullptr && state.masks < kStencilBits)
        mask = find_script(object, UiScript::Mask);
      enter(object, state);
      if (graphic != nullptr) add_graphic(object, *graphic, mask, state);
      if (const UnityObject* clip = find_script(object, UiScript::RectMask))
        clip_children(object, clip->fields(), state);
    } catch (const Error& error) {
      if (graphic == nullptr || context_.scene.objects.size() > index) {
        context_.approximate(object.path, error.diagnostic().message);
      } else {
        context_.leave_out(object, component_name(*graphic), error);
        // Its children are still drawn, within its rectangle.
        if (std::exchange(mask, nullptr) != nullptr) clip_children(object, {}, state);
      }
    }
    if (state.canvas != outer_canvas) ++stretch_;
    state.masks += mask != nullptr ? 1 : 0;
    for (const GameObject* child : object.children) visit(*child, state);
    if (mask != nullptr) {
      // The second half of its submeshes restores the stencil.
      const std::size_t count = context_.scene.objects[index].submeshes.size();
      for (std::size_t i = count / 2; i < count; ++i) append(index, i);
    }
    if (state.canvas != outer_canvas) ++stretch_;
  }

  void add_graphic(const GameObject& owner, const UnityObject& graphic, const UnityObject* mask,
                   const Inherited& state) {
    if (owner.problem) throw Error(ErrorKind::BadInput, *owner.problem);
    Object object{.name = owner.path,
                  .where = graphic.fields().where(),
                  .layer = state.canvas != nullptr ? state.canvas->layer() : 0,
                  .cast_shadows = ShadowCasting::Off,
                  .receive_shadows = false,
                  .batch_mode = BatchMode::Canvas,
                  .component = component_name(graphic),
                  .content = Content::Graphic,
                  .group = state.group};
    const bool maskable = graphic["m_Maskable"].flag(true);
    const bool clipped_away = maskable && state.clip && owner.rect &&
                              !state.clip->overlaps(bounds_in_root(*owner.rect, state.to_root)) &&
                              script_of(graphic) != UiScript::TextMeshPro;
    if (state.root != nullptr && state.is_drawn && owner.rect && state.alpha > 0 && !clipped_away) {
      object.canvas = state.root->screen;
      if (!object.canvas) object.transform = state.root->object->world;
      add_submeshes(owner, graphic, mask, state, object);
    }
    const std::size_t first_half = object.submeshes.size() / (mask != nullptr ? 2 : 1);
    context_.scene.objects.push_back(std::move(object));
    for (std::size_t i = 0; i < first_half; ++i) append(context_.scene.objects.size() - 1, i);
  }

  std::shared_ptr<const Mesh> in_root(Mesh mesh, const Inherited& state) const {
    tint(mesh, {1, 1, 1, state.alpha});
    finish_flat_mesh(mesh, context_.scene.linear);
    transform_vertices(mesh, state.to_root);
    return std::make_shared<Mesh>(std::move(mesh));
  }

  // Whether the canvas drops the mesh: for being clear, or wholly outside its RectMask2Ds.
  static bool is_culled(const GameObject& owner, const Mesh& mesh,
                        const std::optional<Area>& clip) {
    const UnityObject* renderer = owner.component(ClassId::CanvasRenderer);
    const auto is_clear = [](const glm::vec4& color) { return color.a == 0; };
    return (clip && !clip->overlaps(area_of(bounds_of(mesh)))) ||
           (renderer != nullptr && (*renderer)["m_CullTransparentMesh"].flag() &&
            std::ranges::all_of(mesh[Attribute::Color], is_clear));
  }

  void add_submeshes(const GameObject& owner, const UnityObject& graphic, const UnityObject* mask,
                     const Inherited& state, Object& object) {
    using Masking = GraphicLabel::Masking;
    const auto look = looks_.find(&owner);
    GraphicMesh made;
    try {
      made =
          mesh_of({context_, owner, graphic, *state.root,
                   look != looks_.end() ? look->second : ControlLook{}},
                  state.root->pixel_perfect ? snapped_to_pixels(*owner.rect, state) : *owner.rect);
    } catch (const Error& error) {
      if (mask == nullptr) throw;
      // Its rectangle still masks its children, unseen.
      object.left_out = report_left_out(error.diagnostic(), context_.diagnostics());
      made = plain_mesh(context_, *owner.rect);
    }
    object.approximate = made.approximate;
    const bool maskable = graphic["m_Maskable"].flag(true),
               is_pro = script_of(graphic) == UiScript::TextMeshPro;
    GraphicLabel label{.is_upright = made.is_rectangle && is_upright(state.to_root),
                       .catches_clicks = script_of(graphic) <= UiScript::RawImage &&
                                         graphic["m_RaycastTarget"].flag(true)};
    if (!made.halves.empty() && !made.halves[1].indices.empty() && mask == nullptr) {
      label.frame = in_root(made.halves[0], state);
      label.centre = in_root(made.halves[1], state);
    }
    std::vector<Submesh> restoring;
    for (FlatPart& part : made.parts) {
      const std::shared_ptr<const Mesh> mesh = in_root(std::move(part.mesh), state);
      if (is_culled(owner, *mesh, maskable && is_pro ? state.clip : std::nullopt)) continue;
      set_canvas_values(part.changes, state, maskable && state.clip);
      const auto submesh_for = [&](Masking masking) {
        set_stencil(part.changes, maskable || mask != nullptr ? state.masks : 0, masking,
                    mask == nullptr ||
                        (object.left_out.empty() && (*mask)["m_ShowMaskGraphic"].flag(true)));
        Submesh submesh = context_.resources.changed(made.material, part.changes);
        submesh.mesh = mesh;
        if (mask == nullptr) submesh.sprite = made.sprite;
        label.masking = masking;
        submesh.graphic = std::make_shared<GraphicLabel>(label);
        return submesh;
      };
      object.submeshes.push_back(submesh_for(mask != nullptr ? Masking::Writes : Masking::None));
      if (mask != nullptr) restoring.push_back(submesh_for(Masking::Restores));
    }
    object.submeshes.insert(object.submeshes.end(), restoring.begin(), restoring.end());
  }

  // Makes the submesh the next to be drawn.
  void append(std::size_t object, std::size_t index) {
    Submesh& submesh = context_.scene.objects[object].submeshes[index];
    submesh.rank = ++rank_;
    stretches_[stretch_].push_back({object, index, area_of(bounds_of(*submesh.mesh))});
  }

  // Until now, a submesh's `batch` has stood for its material.
  void number_batches() {
    if (stretches_.empty()) return;
    // A scene file may have placed other prefabs already, whose numbers are taken.
    std::uint32_t first = 1;
    for (const Object& object : context_.scene.objects) {
      for (const Submesh& submesh : object.submeshes) first = std::max(first, submesh.batch + 1);
    }
    for (const auto& [stretch, placed] : stretches_) {
      const auto submesh = [&](const Placed& at) -> Submesh& {
        return context_.scene.objects[at.object].submeshes[at.submesh];
      };
      std::vector<CanvasDraw> draws;
      for (const Placed& each : placed) draws.push_back({each.bounds, submesh(each).batch});
      const std::vector<std::uint32_t> batches = batch_canvas(draws);
      for (std::size_t i = 0; i < placed.size(); ++i) submesh(placed[i]).batch = first + batches[i];
      first += std::ranges::max(batches) + 1;
    }
  }

  const SceneContext& context_;
  const RootCanvases& canvases_;
  const std::map<const GameObject*, ControlLook> looks_;
  std::uint32_t rank_ = 0, groups_ = 0;
  // A stretch is the draws of one canvas that no other canvas comes between. Each is batched alone.
  std::size_t stretch_ = 0;
  std::map<std::size_t, std::vector<Placed>> stretches_;
};

}  // namespace

void read_graphics(const SceneContext& context, const RootCanvases& canvases) {
  CanvasReader(context, canvases).run();
}

}  // namespace impasto
