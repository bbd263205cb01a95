// Race: invocations take triangles, and meet at the pixels through atomics.
//
// Reads     records or spans, vertices, depth-stencil
// Writes    by MODE:
//           0 nearest   the best depth of each pixel's passing fragments, by atomicMax
//           1 claim     among the fragments at that depth, the winner by rank; and that depth
//           2 in place  stencil and colour, by compare-and-swap
//           3 append    a node for each fragment, in its pixel's list
// Order     The host picks 0 to 2 only for runs whose fragments commute. Nodes carry their order.
// Waiting   None. A compare-and-swap fails only because another succeeded.
// Overflow  Links no node past capacity, and the host splits the chunk or the screen.
#include "common.glsl"
#include "coverage.glsl"
#include "tiles.glsl"
#include "spans.glsl"
#include "merge.glsl"
#include "pixel.glsl"
#if SHADE
#include "fragment.glsl"
#endif

layout(local_size_x = kSpanLanes) in;

// The bits that a mode reads through this view are ones that it never changes.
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

// Greater is better, and 0 is no fragment.
uint depth_key(uint depth) { return (p.flags & kFlagFarWins) != 0u ? depth + 1u : 0x1000000u - depth; }

#if MODE == 0

void merge_lane(int lane) {
  uint depth = lane_depth(lane);
  if (alive[lane] && test(state, depth, stored_word(lane)) == kPassed) {
    atomicMax(scratch[p.masks + lane_pixel(lane)], depth_key(depth));
  }
}

#elif MODE == 1

// Fragments that tie all store the same word, so it does not matter which is last.
void merge_lane(int lane) {
  uint depth = lane_depth(lane), pixel = lane_pixel(lane), word = stored_word(lane);
  if (alive[lane] && scratch_word(p.masks + pixel) == depth_key(depth) && stencil_passes(state, word)) {
    if (color_mask(state) != 0u) atomicMax(scratch[p.winners + pixel], make_winner(slot, state.raster));
    depth_words[pixel] = depth << 8 | word & 255u;
  }
}

#elif MODE == 2

#define COMPARE_AND_SWAP(word, updated) { \
  uint before, seen = word; \
  DO { \
    before = seen; \
    seen = atomicCompSwap(word, before, updated); \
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
  if (!listed && gl_GlobalInvocationID.x >= p.count) return;
  uvec3 span = imageLoad(scratch_rows, int(p.queue / 4u + (listed ? gl_WorkGroupID.x : 0u))).xyz;
  if (!listed) span = uvec3(uvec2(p.first + gl_GlobalInvocationID.x), 0u);
  slot = span.y;
  uvec4 links = record_row(span.x, kRecordLinks);
  owner = links.z;
  Shape shape = load_shape(span.x, links);
  Grid grid = quad_grid(shape);
  int cell = int(span.z + (listed ? gl_LocalInvocationIndex : 0u));
  int end = min(grid.cells, int(span.z) + kSpanQuads);
  if (owner == kDead || cell >= end || !(listed || is_small(links, grid))) return;

  state = load_state(owner);
  plane = load_depth_plane(span.x);
#if SHADE
  load_triangle(slot);
#endif
  DO {
    uint covered;
    DO {
      quad = cell_origin(grid, cell, ivec2(2));
      cell += listed ? kSpanLanes : 1;
      Edges edges = edges_at(shape, quad);
      covered = 0u;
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
  } WHILE(cell < end);
  report_if_cut_short();
}
