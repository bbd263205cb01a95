// Race: invocations take triangles, and meet at the pixels through atomics.
//
// Reads     records or spans, vertices, depth-stencil
// Writes    by MODE:
//           0 nearest   the best depth of each pixel's fragments, by atomicMax; small triangles' notes
//           1 claim     among spans' fragments at the depth that settle.comp kept, the winner by rank
//           2 in place  stencil and colour, by compare-and-swap
//           3 append    a node for each fragment, in its pixel's list
// Order     The host picks 0 to 2 only for runs whose fragments commute. Nodes carry their order.
// Waiting   None. A compare-and-swap fails only because another succeeded.
// Overflow  Links no node past capacity, and the host splits the chunk or the screen.
#include "common.glsl"
#include "coverage.glsl"
#include "tiles.glsl"
#include "spans.glsl"
#include "depth_key.glsl"
#include "merge.glsl"
#include "pixel.glsl"
#if SHADE
#include "fragment.glsl"
#endif

layout(local_size_x = kSpanLanes) in;

// The bits that a mode uses from this view are ones that it never changes.
VIEW(IMAGE_DEPTH, r32ui) depth_view;
layout(std430, binding = BUFFER_NODES) restrict writeonly buffer Nodes { uvec4 nodes[]; };

uint slot, owner;
State state;
vec4 plane;
ivec2 quad;
bool alive[4];

uint lane_pixel(int lane) { return pixel_index(quad + quad_offset(lane)); }
uint stored_word(int lane) { return imageLoad(depth_view, int(lane_pixel(lane))).x; }

uint lane_depth(int lane) {
#if SHADE && WRITES_DEPTH
  return quantize_depth(out_depth[lane]);
#else
  return depth_at(plane, quad + quad_offset(lane));
#endif
}

bool lane_discarded(int lane) {
#if SHADE
  return out_discarded[lane];
#else
  return false;
#endif
}

#if MODE < 2

#include "cells.glsl"
layout(std430, binding = BUFFER_SCRATCH) writeonly buffer Notes { uvec4 notes[]; };

// Returns false if the fragment is known not to win.
bool merge_fragment(ivec2 place) {
  uint pixel = pixel_index(place), key = DEPTH_KEY(depth_at(plane, place));
  if (!stencil_passes(state, imageLoad(depth_view, int(pixel)).x)) return false;
#if MODE == 0
  return atomicMax(scratch[p.masks + pixel], key) <= key;
#else
  if (scratch_word(p.masks + pixel) == key) atomicMax(scratch[p.winners + pixel], make_winner(slot, state.raster));
  return true;
#endif
}

uint cover_cell(Shape shape, ivec2 cell) {
  Edges edges = edges_at(shape, cell);
  uint covered = 0u;
  for (int i = 0; i < 16; ++i) covered |= covers(edges, ivec2(i & 3, i >> 2)) ? 1u << i : 0u;
  ivec2 room = min(ivec2(p.x1, p.y1) - cell, 4);
  return covered & ((1u << room.x) - 1u) * 0x1111u & (1u << 4 * room.y) - 1u;
}

// A tiny triangle covers few of its cells' pixels, so only those are visited. Returns the ones that
// may win.
uvec2 merge_cells(Shape shape, Grid grid, int first, int cells) {
  Fragments set = Fragments(uvec2(0u), grid, first);
  int i = 0;
  DO {
    uint covered = cover_cell(shape, cell_origin(grid, first + i, ivec2(4))) << 16 * (i & 1);
    set.bits |= i < 2 ? uvec2(covered, 0u) : uvec2(0u, covered);
  } WHILE(++i < cells);
  uvec2 hopeful = uvec2(0u);
  DO {
    uvec2 bit;
    ivec2 place = take_fragment(set, bit);
    if (bit != uvec2(0u) && merge_fragment(place)) hopeful |= bit;
  } WHILE(any_left(set));
  return hopeful;
}

#elif MODE == 2

#define COMPARE_AND_SWAP(word, updated) { \
  uint before, seen = word; \
  DO { \
    before = seen; \
    seen = atomicCompSwap(word, before, updated); \
    spend(kStepsToMerge); \
  } WHILE(seen != before); \
}

void merge_lane(int lane) {
  uint pixel = lane_pixel(lane);
  uint tested = test(state, lane_depth(lane), stored_word(lane));
  uint outcome = settle(tested, lane_discarded(lane));
#if WRITES_DEPTH_STENCIL
  if (alive[lane]) COMPARE_AND_SWAP(depth_words[pixel], stencil_after(state, outcome, before))
#endif
#if SHADE
  report_runaway(lane, alive[lane] && (LATE != 0 || tested == kPassed));
  if (alive[lane] && outcome == kPassed) {
    COMPARE_AND_SWAP(color_words[pixel], color_after(state, out_color[lane], Color(before, 0u)).x)
  }
#endif
}

#else

uint node;

void merge_lane(int lane) {
  if (!alive[lane] || node >= p.capacity) return;
  uint pixel = lane_pixel(lane);
  uint next = atomicExchange(scratch[p.masks + pixel], node + 1u);
  uint flags = (lane_discarded(lane) ? kNodeDiscards : 0u) | owner & kOwnerFront;
  nodes[node * kNodeRows] = uvec4(next, slot << 3 | owner >> 1 & 7u, lane_depth(lane) << 8 | flags, pixel);
#if SHADE
  report_runaway(lane, true);
  nodes[node * kNodeRows + 1u] = floatBitsToUint(out_color[lane]);
#endif
  ++node;
}

#endif

void main() {
  p = dispatch;
  bool listed = p.lanes != 0u;
  bool shared_span = listed && MODE >= 2;
  uint index = shared_span ? gl_WorkGroupID.x : gl_GlobalInvocationID.x;
#if MODE < 2
  if (index >= (listed ? min(status[p.status + kStatusQueue + kQueueCount], p.capacity) : p.count)) return;
#else
  if (!listed && index >= p.count) return;
#endif
  uvec3 span = imageLoad(scratch_rows, int(p.queue / 4u + (listed ? index : 0u))).xyz;
  if (!listed) span = uvec3(uvec2(p.first + gl_GlobalInvocationID.x), 0u);
  slot = span.y;
  uvec4 links = record_row(span.x, kRecordLinks);
  owner = links.z;
  Shape shape = load_shape(span.x, links);
  Grid grid = cell_grid(shape);
  int cell = int(span.z + (shared_span ? gl_LocalInvocationIndex : 0u));
  int end = min(grid.cells, int(span.z) + span_cells());
  if (owner == kDead || cell >= end || !(listed || is_small(links, grid))) {
#if MODE == 0
    if (!listed) notes[note_row(slot)].xy = uvec2(0u);
#endif
    return;
  }

  // The other modes run no shader, and the capacity for spans is bound enough.
  if (MODE >= 2 && !start_work()) return;
  state = load_state(owner);
  plane = load_depth_plane(span.x);
#if SHADE
  load_triangle(slot);
#endif
  DO {
#if MODE < 2
    uvec2 hopeful = merge_cells(shape, grid, cell, min(end - cell, 4));
    if (MODE == 0 && !listed) notes[note_row(slot)] = uvec4(hopeful, pack_pixel(grid.origin), state.raster & ~7u | uint(grid.columns));
    cell += 4;
#else
    uint covered;
    DO {
      quad = cell_origin(grid, cell, ivec2(2));
      cell += listed ? kSpanLanes : 1;
      Edges edges = edges_at(shape, quad);
      covered = 0u;
      spend(4u * kStepsToRasterize);
#define COVER(i) alive[i] = covers(edges, quad_offset(i)) && in_rect(quad + quad_offset(i)); covered += uint(alive[i])
      EACH_4(COVER, 0);
    } WHILE(covered == 0u && cell < end);
#if SHADE
    shade_quad(quad);
#endif
#if MODE == 3
    if (covered != 0u) node = reserve(p.status + kStatusNodes, covered, kListLanes, p.capacity);
#endif
    EACH_4(merge_lane, 0);
#endif
  } WHILE(MODE < 2 ? cell < end : go_on_if(cell < end));
  report_if_cut_short();
}
