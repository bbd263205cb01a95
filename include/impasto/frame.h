// A frame is a flat, ordered list of clears, draws and copies. The planner makes it and a backend
// runs it; it knows nothing of Unity or of OpenGL objects.
#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "impasto/accounting.h"
#include "impasto/error.h"
#include "impasto/label.h"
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
  int samples = 1;  ///< Of each pixel: 1, or 2, 4 or 8 for MSAA.
};

struct TextureBinding {
  std::shared_ptr<const Texture> texture;  ///< Null to read `snapshot` instead.
  Sampler sampler;
  bool srgb = false;           ///< Decode the texels from sRGB when sampling.
  std::uint32_t snapshot = 0;  ///< The `Copy::snapshot` of an earlier copy.
  auto operator<=>(const TextureBinding&) const = default;
};

/// Values for a program's uniforms, by name. A name that is missing here is looked up in
/// `parent`; one that is missing everywhere reads as its GLSL initializer, as zero, or as a grey
/// texture.
struct Bindings {
  /// One entry for each scalar, vector or array element; four columns for each matrix.
  std::map<std::string, std::vector<glm::vec4>, std::less<>> values;
  std::map<std::string, TextureBinding, std::less<>> textures;
  std::shared_ptr<const Bindings> parent;
  /// Like `values`, which come first, for whole numbers: a float holds them only up to 2^24.
  std::map<std::string, std::vector<glm::i64vec4>, std::less<>> integers;

  void set(const std::string& name, float value) { values[name] = {glm::vec4(value, 0, 0, 0)}; }
  void set(const std::string& name, const glm::vec4& value) { values[name] = {value}; }
  void set(const std::string& name, const glm::mat4& m) { values[name] = {m[0], m[1], m[2], m[3]}; }
  /// Sets an `int` or a `uint` exactly.
  void set_integer(const std::string& name, std::int64_t value) {
    values.erase(name);
    integers[name] = {glm::i64vec4(value, 0, 0, 0)};
  }
  /// Fills a read-only buffer of an HLSL program with these bits. Throws `Error` past the limit.
  void set_buffer(const std::string& name, std::span<const std::uint32_t> words);
};

/// The uniforms that differ between a draw's instances. Each has the first instance's entries, as
/// in `Bindings::values`, then the second's, and so on.
using InstanceValues = std::map<std::string, std::vector<glm::vec4>, std::less<>>;

/// The name in `Bindings` of a draw's first `SV_InstanceID`, which is 0 by default.
inline constexpr const char* kFirstInstance = "SV_InstanceID";

/// Fills a target, or a part of it.
struct Clear {
  std::uint32_t target = 0;
  glm::vec4 color{0, 0, 0, 1};  ///< Linear for an sRGB target.
  float depth = 1;
  std::uint8_t stencil = 0;
  bool keeps_color = false;  ///< Only depth and stencil are cleared.
  std::optional<Rect> rect;  ///< Within the target; all of it when absent.

  bool is_whole() const { return !keeps_color && !rect; }
};

/// One draw call: a mesh, through a program, with one render state.
struct Draw {
  std::uint32_t target = 0;
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Program> program;
  Bindings bindings;
  RenderState state;
  DrawLabel label;
  /// How many times the mesh is drawn. A program with tessellation or a geometry stage takes only
  /// 1, and no `instance_values`.
  std::uint32_t instances = 1;
  std::shared_ptr<const InstanceValues> instance_values;  ///< May be null.
  /// It goes over the target's resolved picture, at one sample a pixel, with the depth and stencil
  /// of sample 0. So must every later draw to that target.
  bool after_resolve = false;
};

/// Which of a target's buffers a `Copy` reads.
enum class Aspect : std::uint8_t { Color, Depth };

/// Copies a target into a snapshot: a texture, with no mipmaps, that later draws can sample. Of
/// several samples it takes the mean colour, or the farthest depth.
struct Copy {
  std::uint32_t target = 0;
  Aspect aspect = Aspect::Color;
  std::uint32_t snapshot = 0;  ///< Names the texture. Reuse it only for the same target and aspect.
};

using Step = std::variant<Clear, Draw, Copy>;

struct Frame {
  std::vector<Target> targets{Target{}};  ///< A step's `target` is an index into these.
  std::vector<Step> steps;
  Accounting accounting;  ///< From the planner, for reports. No backend reads it.
  /// The index of the target that is captured, and that totals and findings are about. The planner
  /// makes the camera's target the output.
  std::uint32_t output = 0;

  const Target& output_target() const { return targets.at(output); }
  /// Whether the target of a clear, draw or copy is the output.
  template <typename AnyStep>
  bool is_output(const AnyStep& step) const {
    return step.target == output;
  }

  /// The samples of each pixel that the draw is rasterized at.
  int samples_of(const Draw& draw) const {
    return draw.after_resolve ? 1 : targets.at(draw.target).samples;
  }

  /// The draws in execution order, as pointers into `steps`. A draw's place here is its index
  /// everywhere else.
  std::vector<const Draw*> draws() const;
};

}  // namespace impasto
