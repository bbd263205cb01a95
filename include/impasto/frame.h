// A frame is a flat, ordered list of steps. It knows nothing of Unity or of OpenGL objects.
#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "impasto/accounting.h"
#include "impasto/error.h"
#include "impasto/mesh.h"
#include "impasto/program.h"
#include "impasto/state.h"
#include "impasto/texture.h"

namespace impasto {

enum class ColorFormat : std::uint8_t { Rgba8, Srgb8, Rgba16F };

/// A colour buffer with 24 bits of depth and 8 of stencil. Every bit starts as 0.
struct Target {
  std::string name = "camera";
  int width = 1280, height = 720;
  ColorFormat format = ColorFormat::Rgba8;
};

struct TextureBinding {
  std::shared_ptr<const Texture> texture;  ///< Null to read `snapshot` instead.
  Sampler sampler;
  bool srgb = false;           ///< Decode the texels from sRGB when sampling.
  std::uint32_t snapshot = 0;  ///< The number given by an earlier `Copy`.
  auto operator<=>(const TextureBinding&) const = default;
};

/// Values for a program's uniforms, by name. A name that is missing here is looked up in
/// `parent`; one that is missing everywhere reads as zero, or as a grey texture.
struct Bindings {
  /// One entry for each scalar, vector or array element; four columns for each matrix.
  std::map<std::string, std::vector<glm::vec4>, std::less<>> values;
  std::map<std::string, TextureBinding, std::less<>> textures;
  std::shared_ptr<const Bindings> parent;

  void set(const std::string& name, float value) { values[name] = {glm::vec4(value, 0, 0, 0)}; }
  void set(const std::string& name, const glm::vec4& value) { values[name] = {value}; }
  void set(const std::string& name, const glm::mat4& m) { values[name] = {m[0], m[1], m[2], m[3]}; }
};

/// Fills a whole target.
struct Clear {
  std::uint32_t target = 0;
  glm::vec4 color{0, 0, 0, 1};  ///< Linear for an sRGB target.
  float depth = 1;
  std::uint8_t stencil = 0;
};

inline constexpr int kAlphaTestQueue = 2450;
/// The last queue that is sorted as opaque, and drawn before the skybox.
inline constexpr int kLastOpaqueQueue = 2500;
inline constexpr int kOverlayQueue = 4000;

/// Where a draw's state was written. Whatever was left at its default is at the pass.
struct StateSource {
  SourceLocation pass, queue, blend, depth_write, depth_test, stencil;
  bool decal = false;  ///< The pass is declared to lie on another object's surface.
};

/// Where a draw came from. Reports repeat it; backends only quote it in messages.
struct DrawLabel {
  std::string object, material, shader;
  int pass = 0;
  int queue = 2000;
  std::uint32_t instance = 0;  ///< Tells apart objects that have the same name.
  float distance = 0;          ///< Of the object's centre, along the camera's view.
  bool skybox = false;
  std::shared_ptr<const StateSource> source;  ///< May be null.
  SourceLocation object_where;
  std::optional<std::size_t> light;  ///< For a further light's pass: its index in the scene.
  std::optional<std::size_t> material_index;  ///< In the scene; materials may share a name.
};

struct Draw {
  std::uint32_t target = 0;
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Program> program;
  Bindings bindings;
  RenderState state;
  DrawLabel label;
};

enum class Aspect : std::uint8_t { Color, Depth };

/// Copies a target into a texture that later draws can sample. It has no mipmaps.
struct Copy {
  std::uint32_t target = 0;
  Aspect aspect = Aspect::Color;
  std::uint32_t snapshot = 0;  ///< May be used again, for the same target and aspect.
};

using Step = std::variant<Clear, Draw, Copy>;

struct Frame {
  std::vector<Target> targets{Target{}};  ///< The first is the camera's, which is captured.
  std::vector<Step> steps;
  Accounting accounting;  ///< From the planner, for reports. No backend reads it.

  /// The draws in execution order. A draw's place here is its index everywhere else.
  std::vector<const Draw*> draws() const;
};

}  // namespace impasto
