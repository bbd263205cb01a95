// What the host knows of a kernel. kernel_table.h has a `Kernel` for each.
#pragma once

#include <array>
#include <bit>
#include <initializer_list>
#include <string_view>

#include "impasto/renderer.h"

namespace impasto::pipeline {

/// The buffers that kernels bind as storage, to write them or to use atomics on them.
enum class Storage : std::uint8_t {
  Status,
  Scratch,
  Vertices,
  Records,
  Nodes,
  Color,
  Depth,
  Counts
};
/// The GLSL macro that holds each buffer's binding, in the order of `Storage`.
inline constexpr std::array kStorageMacros = {"BUFFER_STATUS",  "BUFFER_SCRATCH", "BUFFER_VERTICES",
                                              "BUFFER_RECORDS", "BUFFER_NODES",   "BUFFER_COLOR",
                                              "BUFFER_DEPTH",   "BUFFER_COUNTS"};

/// The buffers that kernels read as images. A texel is one word in `ScratchWords` and `Depth`, and
/// a row of four words in the others.
enum class BufferView : std::uint8_t {
  Tables,
  Vertices,
  Records,
  ScratchWords,
  ScratchRows,
  Depth,
  Nodes,
  Meshes,
  RepaintTasks,
  ColorRows,
  DepthRows,
  CountRows
};
inline constexpr std::array kViewMacros = {
    "IMAGE_TABLES",        "IMAGE_VERTICES",   "IMAGE_RECORDS",    "IMAGE_SCRATCH_WORDS",
    "IMAGE_SCRATCH_ROWS",  "IMAGE_DEPTH",      "IMAGE_NODES",      "IMAGE_MESHES",
    "IMAGE_REPAINT_TASKS", "IMAGE_COLOR_ROWS", "IMAGE_DEPTH_ROWS", "IMAGE_COUNT_ROWS"};

/// OpenGL promises a kernel this many storage buffers, and as many images.
inline constexpr std::uint32_t kMostBindings = 8;

/// The buffers or the views that one kernel uses. Each kernel numbers its own from 0, so the limit
/// is on one kernel's list, and a frame may have any number of buffers.
template <typename Resource>
class BindingList {
 public:
  constexpr BindingList(std::initializer_list<Resource> resources) {
    for (const Resource resource : resources) bits_ |= 1U << static_cast<int>(resource);
  }

  constexpr std::uint32_t size() const { return std::popcount(bits_); }
  /// Calls `visit(binding, resource)` for each resource in the list, with the resource as an int.
  void for_each(const auto& visit) const {
    std::uint32_t binding = 0;
    for (std::uint32_t rest = bits_; rest != 0; rest &= rest - 1)
      visit(binding++, std::countr_zero(rest));
  }

 private:
  std::uint32_t bits_ = 0;
};

/// What a kernel takes from a draw's program: the text of one stage, or the tessellator's settings.
enum class ProgramPart : std::uint8_t {
  None,
  Vertex,
  Hull,
  Tessellator,
  Domain,
  Geometry,
  Fragment
};

/// What the invocations of a tile kernel keep in registers.
enum class Blocks : std::uint8_t { None, OfPixels, OfSamples, OfCoverage };

struct Kernel {
  std::string_view folder;     ///< Of compute/.
  std::string_view name;       ///< Its file is NAME.comp. `bench` gives its time under this name.
  std::string_view arguments;  ///< The struct that it takes, from compute/arguments.h.
  ProgramPart runs;
  std::uint32_t (*group_size)(const Shapes& shapes);  ///< In invocations.
  BindingList<Storage> storage;
  BindingList<BufferView> views;
  Blocks blocks = Blocks::None;
};

}  // namespace impasto::pipeline
