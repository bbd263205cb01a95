// What each kernel is told for one dispatch. It is valid C++ and valid GLSL.
//
// A kernel's entry in host/schedule/kernel_table.h names its struct, and the kernel reads it as
// `args`. Every member is a uint, or another of these structs. std140 starts and ends a struct on a
// multiple of 16 bytes, so with that alignment in C++ the two languages agree on every offset.
//
// A member marked "scratch" or "status" is the offset of a word in that buffer.
#ifndef IMPASTO_ARGUMENTS_H
#define IMPASTO_ARGUMENTS_H

#ifdef __cplusplus
#include "layout.h"
// The host also learns the struct's name, to check a launch against the kernel's entry.
#define STRUCT(Name)                                                \
  struct Name;                                                      \
  constexpr const char* name_in_glsl(const Name*) { return #Name; } \
  struct alignas(16) Name
namespace impasto::layout {
#else
#define STRUCT(Name) struct Name
#endif

// clang-format off

// What every kernel is told, beside its own arguments. It reads this as `work`.
STRUCT(Work) {
  uint status;     // status: the block of this batch or chunk.
  uint most_work;  // In quanta, or 0 for no bound; see shared/watchdog.glsl.
  uint divisible;  // 1 if the host could give an invocation fewer items.
  uint two;        // Always 2, where no compiler can see it; see shared/common.glsl.
  uint items;      // For each invocation; see `item_at` in shared/common.glsl.
};

// ---- geometry/

// The granules that hand out this dispatch's items, as a range of rows in the tables.
STRUCT(Granules) {
  uint first_row, count;
};

// Where setup and clipping put what does not fit in a primitive's own slot.
STRUCT(RecordPool) {
  uint first_piece, capacity;  // Records, for the further pieces of primitives.
  uint clip_queue;             // scratch: the slots that need clipping.
  uint count_invalid;          // 1 to count those with a position that is not finite.
  uint count_primitives;       // 1 to count each draw's primitives, stage by stage.
};

STRUCT(StageArguments) {
  Granules granules;
};

STRUCT(SetupArguments) {
  Granules granules;
  RecordPool pool;
};

STRUCT(ClipArguments) {
  RecordPool pool;
};

// ---- Every kernel that works on pixels

// A chunk is the unit of merging: some consecutive slots of one run, over a rectangle of pixels in
// one band. When a chunk overflows a buffer, the host splits it by slots or by pixels.
STRUCT(Chunk) {
  uint first_slot, slots;
  uint x0, y0, x1, y1;  // The ends are exclusive.
  uint band_y;          // The first row of pixels in the band.
  uint stride;          // Pixels in a row of the band.
  uint band_pixels;
  uint draw;            // The chunk's first draw.
  uint first_wins;      // 1 if a depth tie goes to the earlier triangle, as with Less.
  uint far_wins;        // 1 if the greater depth passes, as with Greater.
  uint batch_start;     // The number in the whole frame of the batch's first slot.
};

// ---- tiled/

STRUCT(BinArguments) {
  Chunk chunk;
  uint tile_masks;     // scratch
  uint touched_tiles;  // scratch: a queue.
  uint lanes;          // The invocations that share one triangle; a power of two.
  uint far_depths;     // scratch: see tiled/far_depths.comp.
  uint large;          // scratch: in a mixed run, the queue of the slots to bin.
  uint sieve;          // scratch: see tiled/stripes.glsl. 0 if the chunk has none.
};

// One after another, a queue for each material of the cells in which it is visible.
STRUCT(CellQueues) {
  uint first;     // scratch
  uint capacity;  // Of each queue.
};

STRUCT(FragmentLog) {
  uint status;          // status: the number of fragments logged, then whether any did not fit.
  uint capacity;
  uint watched_pixel;   // The pixel whose history is logged, as x | y << 16.
};

STRUCT(TileArguments) {
  Chunk chunk;
  uint tile_masks;     // scratch
  uint touched_tiles;  // scratch
  uint winners;        // scratch: the visibility buffer, if shading is deferred.
  uint sieve;          // scratch
  FragmentLog fragment_log;
  CellQueues cells;
};

STRUCT(ClearMasksArguments) {
  Chunk chunk;
  uint tile_masks;  // scratch
};

// ---- shade/

STRUCT(ClassifyArguments) {
  Chunk chunk;
  uint winners;        // scratch
  uint all_tiles;      // 1 if there is no queue of touched tiles.
  uint touched_tiles;  // scratch
  CellQueues cells;
};

STRUCT(ShadeArguments) {
  Chunk chunk;
  uint winners;     // scratch
  uint material;    // The material's index among those of the run.
  uint cell_queue;  // scratch: the cells in which that material is visible.
};

// ---- atomic/

// The parts of large triangles that make_spans.comp queues; see atomic/spans.glsl.
STRUCT(SpanQueue) {
  uint first;     // scratch
  uint capacity;
  uint of_quads;  // 1 if a cell is a quad on even pixels, as derivatives need; else it is 4x4.
};

STRUCT(MakeSpansArguments) {
  Chunk chunk;
  SpanQueue spans;
};

// In a mixed run, a queue for each part of the chunk, of the slots that are left to the tiled path.
STRUCT(LargeQueues) {
  uint first;        // scratch: each starts at the place of its part's first slot.
  uint status;       // status: the first part's block.
  uint part_shift;   // A part has 1 << this many slots.
  uint tile_groups;  // The work groups of a dispatch with an invocation for each tile.
};

STRUCT(NearestArguments) {
  Chunk chunk;
  SpanQueue spans;
  uint from_spans;  // 1 to take the spans, and 0 to take the small triangles.
  uint depth_keys;  // scratch: the best depth at each pixel.
  uint notes;       // scratch: see atomic/notes.glsl.
  LargeQueues large;
};

STRUCT(DepthTestArguments) {
  Chunk chunk;
  uint depth_keys, winners;  // scratch
};

STRUCT(ClaimSmallArguments) {
  Chunk chunk;
  uint depth_keys, notes, winners;  // scratch
};

STRUCT(ClaimArguments) {
  Chunk chunk;
  SpanQueue spans;
  uint depth_keys, winners;  // scratch
};

STRUCT(InPlaceArguments) {
  Chunk chunk;
  SpanQueue spans;
  uint from_spans;
};

STRUCT(PixelLists) {
  uint heads;     // scratch: for each pixel, the link to its list's first node, or 0.
  uint capacity;  // Nodes.
};

STRUCT(AppendArguments) {
  Chunk chunk;
  SpanQueue spans;
  uint from_spans;
  PixelLists lists;
};

STRUCT(ListArguments) {
  Chunk chunk;
  PixelLists lists;
};

// ---- count/ and merge/

STRUCT(FlushArguments) {
  uint band_pixels;
};

STRUCT(DownsampleArguments) {
  uint band_pixels;
  uint plane;     // Where the result goes.
  uint of_depth;  // 1 to take the farthest depth, and 0 to average the colours.
};

STRUCT(RepaintArguments) {
  uint first_task, tasks;  // `first_task` is a row of the host's list; see merge/repaint.comp.
};

  // clang-format on

#ifdef __cplusplus
}  // namespace impasto::layout
#endif
#undef STRUCT
#endif
