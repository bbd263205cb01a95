#include "root_canvases.h"

#include <glm/gtc/matrix_transform.hpp>

#include "ui_scripts.h"

namespace impasto {
namespace {

// How far before the overlay's camera its canvases stand, in pixels. As much again lies behind
// them.
constexpr float kOverlayDistance = 10'000;

float scale_with_screen(const Field& scaler, glm::vec2 screen) {
  const glm::vec2 ratios =
      screen / glm::max(scaler["m_ReferenceResolution"].vec2({800, 600}), 1e-5F);
  switch (scaler["m_ScreenMatchMode"].integer()) {
    case 1: return std::min(ratios.x, ratios.y);
    case 2: return std::max(ratios.x, ratios.y);
    default: {
      const float match = scaler["m_MatchWidthOrHeight"].number(0, 0, 1);
      return std::pow(ratios.x, 1 - match) * std::pow(ratios.y, match);
    }
  }
}

void apply_scaler(const SceneContext& context, const Field& scaler, std::optional<glm::vec2> screen,
                  RootCanvas& canvas) {
  enum class Mode : std::uint8_t { Pixels, Screen, Physical };
  const Mode mode = scaler["m_UiScaleMode"].choice(Mode::Pixels, Mode::Physical);
  canvas.reference_pixels_per_unit = scaler["m_ReferencePixelsPerUnit"].number(100, 1e-3F, 1e6F);
  if (!screen) {
    canvas.scale = scaler["m_DynamicPixelsPerUnit"].number(1);
  } else if (mode == Mode::Physical) {
    // Centimetres, millimetres, inches, points and picas.
    constexpr std::array kUnitsInAnInch = {2.54F, 25.4F, 1.0F, 72.0F, 6.0F};
    const float units = kUnitsInAnInch.at(scaler["m_PhysicalUnit"].integer(3, 0, 4));
    canvas.scale = scaler["m_FallbackScreenDPI"].number(96) / units;
    canvas.reference_pixels_per_unit *= units / scaler["m_DefaultSpriteDPI"].number(96, 1, 1e6F);
    context.approximate(canvas.object->path,
                        "the screen's DPI is not known, so its canvas has its fallback DPI");
  } else {
    canvas.scale = mode == Mode::Screen ? scale_with_screen(scaler, *screen)
                                        : scaler["m_ScaleFactor"].number(1);
  }
  canvas.scale = std::clamp(canvas.scale, 0.01F, 1e4F);
}

// `object` is null for a canvas that is lent.
RootCanvas read_root_canvas(const SceneContext& context, const GameObject* object,
                            const RootCanvases::Options& options) {
  enum class Mode : std::uint8_t { Overlay, Camera, World };
  const Field fields = object != nullptr ? object->component(ClassId::Canvas)->fields() : Field();
  const UnityObject* scaler =
      object != nullptr ? find_script(*object, UiScript::CanvasScaler) : nullptr;
  const Field scaling = scaler != nullptr ? scaler->fields() : Field();
  const Mode mode = fields["m_RenderMode"].choice(Mode::Overlay, Mode::World);
  RootCanvas canvas{object};
  if (mode == Mode::World) {
    apply_scaler(context, scaling, std::nullopt, canvas);
    return canvas;
  }

  // With no camera, a camera's canvas is an overlay.
  const GameObject* eye =
      mode == Mode::Camera ? context.hierarchy.owner_of(fields["m_Camera"]) : nullptr;
  ScreenCanvas screen{.distance = kOverlayDistance};
  glm::vec2 pixels(options.screen), shares(1);  // Of its target, and of the part that it fills.
  canvas.world = glm::translate(glm::mat4(1), {pixels / 2.0F, 0});
  float height = pixels.y;  // In the world.
  if (const auto index = options.cameras.find(eye); index != options.cameras.end()) {
    const SceneCamera& camera = context.scene.cameras[index->second];
    const Camera& view = camera.view ? *camera.view : context.scene.camera;
    screen = {index->second, fields["m_PlaneDistance"].number(100, -1e9F, 1e9F)};
    if (camera.target) pixels = {camera.target->width, camera.target->height};
    const glm::vec2 low(camera.viewport),
        high = low + glm::vec2(camera.viewport.z, camera.viewport.w);
    shares = Area{low, high}.intersection(kUnitArea).size();
    height =
        2 * view.orthographic_size.value_or(screen.distance * std::tan(glm::radians(view.fov) / 2));
    canvas.world = basis_of(view.position + view.forward * screen.distance, view.forward, view.up);
  } else {
    canvas.is_drawn = eye == nullptr && options.overlays && !fields["m_TargetDisplay"].flag();
  }
  apply_scaler(context, scaling, pixels, canvas);
  screen.size = glm::max(glm::round(pixels * shares), 1.0F) / canvas.scale;
  canvas.world = glm::scale(canvas.world, glm::vec3(height / screen.size.y));
  canvas.screen = std::make_shared<ScreenCanvas>(screen);
  canvas.pixel_perfect = fields["m_PixelPerfect"].flag();
  return canvas;
}

}  // namespace

RootCanvases::RootCanvases(const SceneContext& context, const Options& options) {
  for (const GameObject& object : context.hierarchy.objects()) {
    const RootCanvas* root = object.parent != nullptr ? of(*object.parent) : nullptr;
    if (root == nullptr && object.component(ClassId::Canvas) != nullptr) {
      RootCanvas& canvas = canvases_.emplace_back(RootCanvas{&object});
      canvas.is_drawn = false;
      context.attempt(object.path, "Canvas",
                      [&] { canvas = read_root_canvas(context, &object, options); });
      root = &canvas;
    } else if (options.lends_canvas && object.parent == nullptr &&
               object.component(ClassId::RectTransform) != nullptr &&
               object.component(ClassId::MeshRenderer) == nullptr) {
      root = &canvases_.emplace_back(read_root_canvas(context, nullptr, options));
    }
    roots_.push_back(root);
  }
}

}  // namespace impasto
