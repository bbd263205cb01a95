// Assembles a kernel's GLSL from the files in compute/. Needs no device.
#pragma once

#include <string>
#include <vector>

#include "compiled.h"
#include "kernel_table.h"
#include "texture_access.h"
#include "tuning.h"

namespace impasto::pipeline {

/// The values of BLEND in blend.glsl.
enum class BlendClass : std::uint8_t { None, AlphaWeighted, Basic, Advanced };

/// The values of LOG in log.glsl.
enum class Logging : std::uint8_t { None, Fragments, History };

/// The bits of the four state words that are the same for all of a kernel's draws, and their
/// values.
struct KnownState {
  std::array<std::uint32_t, 4> masks{}, bits{};
  auto operator<=>(const KnownState&) const = default;
};

/// What a variant of a kernel must be able to do. Each member becomes a macro in its text, so each
/// combination is compiled apart. The rest of a draw's state is read from the tables.
struct Features {
  ColorFormat format = ColorFormat::Rgba8;
  BlendClass blend = BlendClass::None;
  bool stencil = false;
  bool writes_depth_stencil = false;
  bool late = false;  ///< The tests come after the fragment shader.
  Counting count = Counting::None;
  Logging log = Logging::None;
  bool one_draw = false, by_pixel = false;  ///< See fragment.glsl and shade.comp.
  bool lines = false;                       ///< See fragment.glsl.
  Topology topology = Topology::Triangles;  ///< With `made`, see slices.glsl.
  bool made = false;
  int samples = 1;
  bool alpha_to_coverage = false;
  bool instanced = false;         ///< For the geometry kernels; see slices.glsl.
  bool skips_depth = false;       ///< Every fragment is known to pass the depth test.
  bool rejects_by_depth = false;  ///< For bin.comp.
  bool sieves = false;            ///< See stripes.glsl.
  bool in_parts = false;          ///< The chunk is one part of a longer one; see chunks.h.
  bool mixed = false;  ///< Small triangles take the atomic path, and the others are queued to bin.
  KnownState known_state;
  auto operator<=>(const Features&) const = default;
};

/// One variant of a kernel, which is one text to compile.
struct KernelKey {
  const Kernel* kernel = nullptr;
  const Program* program = nullptr;  ///< Null for a kernel that runs no shader.
  Features features;
  std::vector<SlotAccess> textures;  ///< As in `Material::access`.
  auto operator<=>(const KernelKey&) const = default;
};

/// What all of a job's kernels share, most of it decided by the device.
struct KernelSettings {
  Tuning tuning;
  BlendRounding rounding = BlendRounding::Shifted;
  bool fused_fma = false;                                   ///< The device's fma() rounds once.
  bool watchdog = false;                                    ///< See watchdog.glsl.
  std::map<int, std::vector<glm::ivec2>> sample_positions;  ///< As in `Arithmetic`.
  bool truncates_halves = false;
};

std::string kernel_source(const KernelKey& key, const KernelSettings& settings);

}  // namespace impasto::pipeline
