// The table of kernels: for each file of compute/, its arguments, work group size and bindings. The
// order of the entries means nothing.
#pragma once

#include <algorithm>
#include <stdexcept>

#include "kernel.h"
#include "layout.h"

namespace impasto::pipeline {

/// The shapes of tile_samples.comp. Its blocks are two pixels high, for their samples to fit in
/// registers, and its tiles are of the same size as ever.
constexpr Shapes multisample_shapes(Shapes s) {
  s.blocks_y *= s.block_height / 2;
  s.block_height = 2;
  return s;
}

/// The shapes of cover.comp, whose blocks are always 4×4.
constexpr Shapes coverage_shapes(Shapes s) {
  s.blocks_x = s.blocks_x * s.block_width / 4;
  s.blocks_y = s.blocks_y * s.block_height / 4;
  s.block_width = s.block_height = 4;
  return s;
}

namespace kernel_table {

// The sizes of work groups.
template <std::uint32_t kLanes>
constexpr std::uint32_t fixed(const Shapes& /*shapes*/) {
  return kLanes;
}
constexpr std::uint32_t blocks_in_tile(const Shapes& s) { return s.blocks_x * s.blocks_y; }
constexpr std::uint32_t multisample_blocks(const Shapes& s) {
  return blocks_in_tile(multisample_shapes(s));
}
constexpr std::uint32_t coverage_blocks(const Shapes& s) {
  return blocks_in_tile(coverage_shapes(s));
}
constexpr std::uint32_t quads_in_cell(const Shapes& s) { return s.quads_x * s.quads_y; }
constexpr std::uint32_t cells_in_tile(const Shapes& s) {
  return blocks_in_tile(s) * s.block_width * s.block_height / (4 * quads_in_cell(s));
}

using P = ProgramPart;
using S = Storage;
using V = BufferView;

// Folder, name, arguments, what it runs of a program, group size; storage buffers, views.
// clang-format off
inline constexpr std::array kKernels = {
    Kernel{"shared", "probe", "", P::None, fixed<1>,
           {S::Scratch}, {}},

    Kernel{"geometry", "vertex", "StageArguments", P::Vertex, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Vertices}, {V::Tables, V::Vertices, V::Meshes}},
    Kernel{"geometry", "hull", "StageArguments", P::Hull, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Vertices}, {V::Tables, V::Vertices, V::Meshes}},
    Kernel{"geometry", "domain", "StageArguments", P::Domain, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Vertices}, {V::Tables, V::Vertices, V::Meshes}},
    Kernel{"geometry", "connect", "StageArguments", P::Tessellator, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Vertices}, {V::Tables, V::Vertices, V::Meshes}},
    Kernel{"geometry", "geometry", "StageArguments", P::Geometry, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Vertices}, {V::Tables, V::Vertices, V::Meshes}},
    Kernel{"geometry", "setup", "SetupArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Scratch, S::Records}, {V::Tables, V::Vertices, V::Meshes}},
    Kernel{"geometry", "setup_points_lines", "SetupArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Records}, {V::Tables, V::Vertices, V::Meshes}},
    Kernel{"geometry", "clip", "ClipArguments", P::None, fixed<layout::kClipLanes>,
           {S::Status, S::Records}, {V::Tables, V::Vertices, V::Records, V::ScratchWords}},

    Kernel{"tiled", "far_depths", "BinArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Scratch}, {V::DepthRows}},
    Kernel{"tiled", "occlude", "BinArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Scratch}, {V::Records}},
    Kernel{"tiled", "bin", "BinArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Scratch}, {V::Records, V::ScratchWords}},
    Kernel{"tiled", "sieve", "BinArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Scratch}, {V::ScratchRows}},
    Kernel{"tiled", "order_tiles", "BinArguments", P::None, fixed<layout::kGranule>,
           {S::Status, S::Scratch}, {V::ScratchWords}},
    Kernel{"tiled", "tile", "TileArguments", P::Fragment, blocks_in_tile,
           {S::Status, S::Scratch, S::Nodes, S::Color, S::Depth, S::Counts},
           {V::Tables, V::Vertices, V::Records, V::ScratchRows, V::Meshes, V::ColorRows, V::DepthRows, V::CountRows},
           Blocks::OfPixels},
    Kernel{"tiled", "tile_samples", "TileArguments", P::Fragment, multisample_blocks,
           {S::Status, S::Scratch, S::Nodes, S::Color, S::Depth, S::Counts},
           {V::Tables, V::Vertices, V::Records, V::ScratchRows, V::Meshes, V::ColorRows, V::DepthRows, V::CountRows},
           Blocks::OfSamples},
    Kernel{"tiled", "cover", "TileArguments", P::None, coverage_blocks,
           {S::Status, S::Nodes}, {V::Records, V::ScratchWords}, Blocks::OfCoverage},
    Kernel{"tiled", "clear_masks", "ClearMasksArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Scratch}, {}},

    Kernel{"shade", "classify", "ClassifyArguments", P::None, cells_in_tile,
           {S::Status, S::Scratch}, {V::ScratchWords, V::ScratchRows}},
    Kernel{"shade", "shade", "ShadeArguments", P::Fragment, quads_in_cell,
           {S::Status, S::Color, S::Depth},
           {V::Tables, V::Vertices, V::Records, V::ScratchWords, V::ScratchRows, V::Meshes}},
    Kernel{"shade", "classify_blocks", "ClassifyArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Scratch}, {V::ScratchRows}},
    Kernel{"shade", "shade_blocks", "ShadeArguments", P::Fragment, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Color},
           {V::Tables, V::Vertices, V::Records, V::ScratchWords, V::ScratchRows, V::Meshes, V::ColorRows}},
    Kernel{"shade", "shade_samples", "ShadeArguments", P::Fragment, quads_in_cell,
           {S::Status, S::Color, S::Depth},
           {V::Tables, V::Vertices, V::Records, V::ScratchWords, V::ScratchRows, V::Meshes}},

    Kernel{"atomic", "make_spans", "MakeSpansArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Scratch}, {V::Records}},
    Kernel{"atomic", "nearest", "NearestArguments", P::None, quads_in_cell,
           {S::Status, S::Scratch}, {V::Tables, V::Records, V::ScratchRows, V::Depth}},
    Kernel{"atomic", "depth_test", "DepthTestArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Scratch, S::Depth}, {V::ScratchRows, V::DepthRows}},
    Kernel{"atomic", "claim_small", "ClaimSmallArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Scratch}, {V::Records, V::ScratchWords, V::ScratchRows}},
    Kernel{"atomic", "claim", "ClaimArguments", P::None, quads_in_cell,
           {S::Status, S::Scratch},
           {V::Tables, V::Records, V::ScratchWords, V::ScratchRows, V::Depth}},
    Kernel{"atomic", "in_place", "InPlaceArguments", P::Fragment, quads_in_cell,
           {S::Status, S::Color, S::Depth},
           {V::Tables, V::Vertices, V::Records, V::ScratchRows, V::Depth, V::Meshes}},
    Kernel{"atomic", "append", "AppendArguments", P::Fragment, quads_in_cell,
           {S::Status, S::Scratch, S::Nodes},
           {V::Tables, V::Vertices, V::Records, V::ScratchRows, V::Depth, V::Meshes}},
    Kernel{"atomic", "resolve", "ListArguments", P::None, fixed<layout::kListLanes>,
           {S::Status, S::Scratch, S::Nodes, S::Color, S::Depth, S::Counts},
           {V::Tables, V::Records, V::ScratchWords, V::Nodes}},
    Kernel{"atomic", "resolve_samples", "ListArguments", P::None, fixed<layout::kListLanes>,
           {S::Status, S::Scratch, S::Nodes, S::Color, S::Depth, S::Counts},
           {V::Tables, V::Records, V::ScratchWords, V::Nodes}},

    Kernel{"count", "count_quads", "ListArguments", P::None, fixed<layout::kListLanes>,
           {S::Status}, {V::Records, V::ScratchWords, V::Nodes}},
    Kernel{"count", "flush", "FlushArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Counts}, {V::Tables}},
    Kernel{"merge", "downsample", "DownsampleArguments", P::None, fixed<layout::kUsualGroupSize>,
           {S::Status, S::Color, S::Depth}, {V::Tables}},
    Kernel{"merge", "repaint", "RepaintArguments", P::None, fixed<layout::kListLanes>,
           {S::Status, S::Color, S::Depth}, {V::Tables, V::Nodes, V::RepaintTasks}},
};
// clang-format on

}  // namespace kernel_table

using kernel_table::kKernels;

static_assert(std::ranges::all_of(kKernels, [](const Kernel& kernel) {
  return kernel.storage.size() <= kMostBindings && kernel.views.size() <= kMostBindings;
}));

constexpr const Kernel& kernel_named(std::string_view name) {
  for (const Kernel& kernel : kKernels) {
    if (kernel.name == name) return kernel;
  }
  throw std::logic_error("no kernel has this name");
}

}  // namespace impasto::pipeline
