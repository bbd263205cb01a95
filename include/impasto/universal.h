// The settings of Unity's Universal Render Pipeline (URP) that decide what is drawn.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "impasto/error.h"
#include "impasto/state.h"

namespace impasto {

struct Shader;

/// The moments of a camera's frame, with Unity's numbers. Any number between them is a moment too.
namespace pass_event {
inline constexpr int kBeforeOpaques = 250, kAfterOpaques = 300;
inline constexpr int kBeforeSkybox = 350, kAfterSkybox = 400;
inline constexpr int kBeforeTransparents = 450, kAfterTransparents = 500;
}  // namespace pass_event

/// A Render Objects feature: it draws some objects again, perhaps in another material or state.
struct RenderObjects {
  std::string name = "RenderObjects";
  SourceLocation where;
  int event = pass_event::kAfterOpaques;  ///< It comes before URP's own step of that number.
  bool transparent = false;               ///< It draws the transparent queues, or else the opaque.
  std::uint32_t layer_mask = ~0U;
  std::vector<std::string> light_modes;  ///< The passes to draw; the usual three if empty.
  /// In `Scene::materials`. It replaces each object's own.
  std::optional<std::size_t> material;
  std::shared_ptr<const Shader> shader;  ///< It replaces the shader of each object's material.
  int pass = 0;                          ///< Of `material` or `shader`; −1 for all.
  std::optional<Compare> depth_test;
  std::optional<bool> depth_write;
  std::optional<StencilState> stencil;
  std::optional<float> fov;    ///< In place of the camera's.
  glm::vec3 camera_offset{0};  ///< Moves the objects, in view space.
};

/// When a renderer makes `_CameraDepthTexture`, in Unity's order.
enum class DepthTextureMode : std::uint8_t { AfterOpaques, AfterTransparents, Prepass };

/// One of a pipeline asset's renderers.
struct UniversalRenderer {
  bool is_2d = false;
  bool forward_plus = false;  ///< An object gets every light that reaches it, for each pixel.
  bool depth_priming = false;
  bool is_deferred = false;  ///< It then has neither depth priming nor MSAA.
  DepthTextureMode depth_texture_mode = DepthTextureMode::AfterOpaques;
  bool needs_depth = false, needs_normals = false;  ///< For one of its features.
  std::uint32_t opaque_mask = ~0U, transparent_mask = ~0U;
  bool transparents_receive_shadows = true;
  std::optional<StencilState> stencil;  ///< For every object.
  std::vector<RenderObjects> render_objects;
};

enum class AdditionalLights : std::uint8_t { Off, PerPixel, PerVertex };

struct UniversalSettings {
  std::vector<UniversalRenderer> renderers{1};
  std::size_t default_renderer = 0;
  /// Whether each texture is made. If absent, it is made when a shader reads it.
  std::optional<bool> depth_texture, opaque_texture;
  int opaque_downsampling = 1;  ///< 1, 2 or 4.
  float render_scale = 1;       ///< The frame's size, as a share of the scene's.
  bool main_light = true;
  AdditionalLights additional_lights = AdditionalLights::PerPixel;
  int lights_per_object = 4;
  bool main_shadows = true, additional_shadows = true;
  int additional_shadow_atlas = 2048;  ///< Texels across.
  /// In `Scene::lights`: the main light, if it is directional. Otherwise the brightest is.
  std::optional<std::size_t> sun;
  bool srp_batcher = true;  ///< It takes the objects that it can, and those are not instanced.
};

/// What one camera sets over the pipeline's settings.
struct UniversalCamera {
  std::optional<std::size_t> renderer;  ///< In `UniversalSettings::renderers`.
  std::optional<bool> depth_texture, opaque_texture;
  bool shadows = true;
  /// It is in the stack of an earlier camera, whose textures it sees, and makes none itself.
  bool is_overlay = false;
};

}  // namespace impasto
