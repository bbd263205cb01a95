// Tile: rasterize a touched tile's triangles and merge their fragments in order.
//
// Reads     the queue of touched tiles, tile masks, the sieve, records, vertices
// Writes    depth-stencil, counts, the log; colour when SHADE is 1. A run that is not ORDERED writes
//           the winners that shade.comp colours instead.
// Order     A block of pixels has one owner, which walks the mask from its lowest bit. Each owner
//           walks at its own pace, passing over whatever leaves it nothing to shade.
// Overflow  Reports work past its bound, or loops that the driver cut short. The host splits the chunk.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/coverage.glsl"
#include "shared/tiles.glsl"
#include "tiled/tile_masks.glsl"
#include "shade/winners.glsl"
#include "merge/merge.glsl"
// Whether each fragment is merged in full, in turn. A run that shades here must be, and the full
// counters and the log need each fragment's effect too. Otherwise only visibility is settled.
#define ORDERED (SHADE || COUNT == 2 || LOG)
// Whether the tests come after shading. A log needs that, as it holds failed fragments' colours
// too.
#define TESTS_WAIT (LATE || LOG)
// Whether a fragment that passes writes depth and stencil only after shading: it may yet be
// discarded, or the counters must compare the whole pixel before and after.
#define WRITES_WAIT (CAN_DISCARD || COUNT == 2)
#include "tiled/block.glsl"
#include "tiled/walk_mask.glsl"
// A search pays only where it saves more than rasterizing.
#define SEARCHES (!SPARE_REGISTERS && (ORDERED || (COUNT && !SIEVES)))
#include "tiled/find_record.glsl"
#include "tiled/log.glsl"
#if SHADE
#include "shade/fragment.glsl"
#endif
#if SOFTWARE && !ORDERED && !IN_PARTS
#include "shade/block_queues.glsl"
#endif

// The fragments of the record at hand.
State state;
bool alive[PIXELS];
uint depths[PIXELS];

// Does all that can be done for pixel `i` before shading: coverage, depth and, unless they must
// wait, the tests and their writes. It leaves `alive[i]` set if the fragment goes on.
void before_shading(int i) {
  ivec2 pixel = block + block_offset(i);
  bool covered = covers(edges, block_offset(i)) && in_rect(pixel);
  depths[i] = depth_at(plane, pixel);
  count(i, kRasterizedCount, covered);
#if TESTS_WAIT
  alive[i] = covered;
#else
  uint outcome = test(state, depths[i], depth_stencils[i]);
  alive[i] = covered && outcome == kPassed;
  count_failure(i, covered, outcome);
#if WRITES_DEPTH_STENCIL
#if WRITES_WAIT
  covered = covered && outcome != kPassed;
#endif
  if (covered) depth_stencils[i] = depth_stencil_after(state, outcome, depths[i], depth_stencils[i]);
#endif
#if !ORDERED
  if (alive[i] && color_mask(state) != 0u) winners[i] = make_winner(slot, state.raster);
  count_survivor(i, alive[i], state, kPassed);
#endif
#endif
}

// Rasterizes the next record over this block. Returns whether any of its fragments is still alive.
bool rasterize_next() {
  find_record();
  state = state_of(state_row, (owner & kOwnerFront) != 0u);
  count_for_draw(owner >> kOwnerDrawShift, state.raster);
  bool found = false;
#define BEFORE_SHADING(i) before_shading(i); found = found || alive[i]
  EACH_PIXEL(BEFORE_SHADING);
  spend(uint(PIXELS) * kStepsToRasterize);
  return found;
}

vec4 source_of(int lane) {
#if SHADE
  return out_color[lane];
#else
  return vec4(0.0);
#endif
}

// Finishes pixel `i`'s fragment, shaded in `lane`: tests and writes that waited, the blend, the
// counts and the log.
void after_shading(int i, int lane) {
  vec4 source = source_of(lane);
#if SHADE
  report_runaway(lane, alive[i]);
  uint depth = WRITES_DEPTH != 0 ? quantize_depth(out_depth[lane]) : depths[i];
  bool discards = out_discarded[lane];
#else
  uint depth = depths[i];
  bool discards = false;
#endif
#if TESTS_WAIT
  uint tested = test(state, depth, depth_stencils[i]);
#else
  uint tested = kPassed;
#endif
  uint outcome = final_outcome(tested, discards);
  uvec3 before = uvec3(depth_stencils[i], colors[i]);
#if WRITES_DEPTH_STENCIL && (TESTS_WAIT || WRITES_WAIT)
  if (alive[i]) depth_stencils[i] = depth_stencil_after(state, outcome, depth, depth_stencils[i]);
#endif
#if SHADE
  if (alive[i] && outcome == kPassed) colors[i] = color_after(state, source, colors[i]);
#endif
  uvec3 after = uvec3(depth_stencils[i], colors[i]);
  bool reached = alive[i] && (LATE != 0 || tested == kPassed);
  count_failure(i, alive[i], outcome);
  count_survivor(i, reached, state, outcome);
  count_effects(i, reached, state, outcome, after != before, kAllSamples);
#if LOG
  ivec2 pixel = block + block_offset(i);
  uint facts = owner | outcome << kLogOutcomeShift | (discards ? kLogDiscards : 0u);
  if (alive[i] && is_logged(pixel, state, source)) {
    log_fragment(uvec4(pack_pixel(pixel), facts, depth, args.chunk.batch_start + slot), source, before, after);
  }
#endif
}

// The pieces of a clipped triangle may share a quad, which must count once. So `quads_counted` has
// a bit for each quad of the block that `quads_slot` has counted.
uint quads_slot, quads_counted;

void shade_and_merge(int quad) {
#if SHADE
  shade_quad(block + block_offset(quad * 4));
#endif
#if LOG
  uint logged = 0u;
#define COUNT_LOGGED(lane) \
  logged += uint(alive[quad * 4 + lane] && is_logged(block + block_offset(quad * 4 + lane), state, source_of(lane)))
  EACH_4(COUNT_LOGGED, 0);
  reserve_log(logged);
#endif
#define AFTER_SHADING(lane) after_shading(quad * 4 + lane, lane)
  EACH_4(AFTER_SHADING, 0);
#if SHADE && COUNT == 2
  bool shaded = alive[quad * 4] || alive[quad * 4 + 1] || alive[quad * 4 + 2] || alive[quad * 4 + 3];
  count(0, kQuadsCount, shaded && (quads_counted & 1u << quad) == 0u);
  if (shaded) quads_counted |= 1u << quad;
#endif
}

void merge_record() {
#if SHADE
  load_triangle(slot);
#endif
  if (slot != quads_slot) quads_counted = 0u;
  quads_slot = slot;
  EACH_QUAD(shade_and_merge);
}

void main() {
  load_arguments();
  // Even past the bound on work, the block is stored: later kernels use its winners as indices.
  bool may_work = start_work();
  start_walk();
  quads_slot = quads_counted = 0u;
  EACH_ROW(load_row);
  start_counting();
  if (ONE_DRAW != 0) state_row = draw_row(args.chunk.draw, kDrawState);
#if SHADE
  start_shading();
#endif
  if (may_work) DO {
    find_farthest();
#if !ORDERED
    rasterize_next();
#elif !SHADE || SEARCHES
    rasterize_next();
    merge_record();
#elif SPARE_REGISTERS && COUNT == 2
    if (rasterize_next()) merge_record();  // An inner loop would need a second copy of the counts.
#else
    // Skip records that leave this block nothing to shade. Invocations run in lockstep, so those
    // that have found a fragment wait for those still looking, and the search is kept short.
    const int kMostTries = 4;
    int tries = 0;
    DO {} WHILE(!rasterize_next() && records_remain() && ++tries < kMostTries);
    merge_record();
#endif
  } WHILE(go_on_if(records_remain()));
  stop_counting();
  EACH_ROW(store_row);
#if SOFTWARE && !ORDERED && !IN_PARTS
  uint materials = 0u;
#define FIND_MATERIALS(row) materials |= materials_of(ROW_OF(WINNER_OF, row))
  const int s = 0;
  EACH_ROW(FIND_MATERIALS);
  queue_block(block, materials);
#endif
  report_if_cut_short();
}
