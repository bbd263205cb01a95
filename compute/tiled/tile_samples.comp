// Tile samples: what tile.comp does, for a target with several samples. Coverage, depth, stencil and
// blending are for each sample, and shading is for each pixel.
//
// Reads     the queue of touched tiles, tile masks, the sieve, records, vertices
// Writes    depth-stencil, counts, the watched pixel's history; colour when SHADE is 1. A run that
//           is not ORDERED writes the winners that shade_samples.comp colours instead.
// Order     A block of pixels has one owner, which walks the mask from its lowest bit.
// Overflow  Reports work past its bound, or loops that the driver cut short. The host splits the chunk.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/coverage.glsl"
#include "shared/tiles.glsl"
#include "tiled/tile_masks.glsl"
#include "shade/winners.glsl"
#include "merge/merge.glsl"
// As in tile.comp. A fragment may also lose samples to its alpha, or to the coverage that it writes.
#define ORDERED (SHADE || COUNT == 2 || LOG)
#define TESTS_WAIT (LATE || LOG)
#define WRITES_WAIT (CAN_DISCARD || WRITES_COVERAGE || ALPHA_TO_COVERAGE)
#include "tiled/block.glsl"
#include "tiled/walk_mask.glsl"
#define SEARCHES (!COUNT && !SPARE_REGISTERS)
#include "tiled/find_record.glsl"
#include "tiled/log.glsl"
#include "merge/multisample.glsl"
#if SHADE
#include "shade/fragment.glsl"
#endif

// The fragments of the record at hand.
State state;
Edges sample_edges[SAMPLES];
uint covered_samples[PIXELS];
bool alive[PIXELS * SAMPLES];  // The samples that go on to shading.

// Does all that can be done for sample `s` of pixel `i` before shading.
void before_shading(int i, int s) {
  ivec2 pixel = block + block_offset(i);
  bool covered = covers(sample_edges[s], block_offset(i)) && in_rect(pixel);
  covered_samples[i] = (s > 0 ? covered_samples[i] : 0u) | sample_if(covered, s);
#if TESTS_WAIT
  alive[s * PIXELS + i] = covered;
#else
  uint depth = depth_at_sample(plane, pixel, s);
  uint outcome = test(state, depth, depth_stencils[s * PIXELS + i]);
  bool passes = covered && outcome == kPassed;
  alive[s * PIXELS + i] = passes;
#if WRITES_WAIT
  covered = covered && !passes;
#endif
  note_outcome(i, s, covered, outcome);
#if WRITES_DEPTH_STENCIL
  write_depth_stencil(i, s, covered, state, outcome, depth);
#endif
#if !ORDERED
  if (passes && color_mask(state) != 0u) winners[s * PIXELS + i] = make_winner(slot, state.raster);
#endif
#endif
}

// Rasterizes the next record over this block. Returns whether any of its samples is still alive.
bool rasterize_next() {
  find_record();
  state = state_of(state_row, (owner & kOwnerFront) != 0u);
  count_for_draw(owner >> kOwnerDrawShift, state.raster);
#define MOVE_EDGES(shape, s) sample_edges[s] = at_sample(edges, edge_fractions(shape), s)
  EACH_SAMPLE(MOVE_EDGES, shape);
  bool found = false;
#define TEST_SAMPLE(i, s) before_shading(i, s); found = found || alive[s * PIXELS + (i)]
#define TEST_PIXEL(i) EACH_SAMPLE(TEST_SAMPLE, i)
  EACH_PIXEL(TEST_PIXEL);
  spend(uint(PIXELS * SAMPLES) * kStepsToRasterize);
  return found;
}

// Finishes sample `s` of pixel `i`, whose quad has been shaded: the tests and writes that waited,
// the blend and the log.
void after_shading(int i, int s) {
  ivec2 pixel = block + block_offset(i);
  int lane = i & 3, place = s * PIXELS + i;
#if SHADE
  vec4 source = out_color[lane];
  uint depth = WRITES_DEPTH != 0 ? quantize_depth(out_depth[lane]) : depth_at_sample(plane, pixel, s);
  bool dropped = !has_sample(kept_samples(lane), s);
  report_runaway(lane, alive[place]);
#else
  vec4 source = vec4(0.0);
  uint depth = depth_at_sample(plane, pixel, s);
  bool dropped = false;
#endif
  uvec3 before = uvec3(depth_stencils[place], colors[place]);
#if TESTS_WAIT || WRITES_WAIT
  uint outcome = final_outcome(LATE + LOG != 0 ? test(state, depth, before.x) : kPassed, dropped);
  note_outcome(i, s, alive[place], outcome);
#if WRITES_DEPTH_STENCIL
  write_depth_stencil(i, s, alive[place], state, outcome, depth);
#endif
#else
  uint outcome = kPassed;
#endif
#if SHADE
  write_color(i, s, alive[place] && outcome == kPassed, state, source);
#endif
#if LOG
  if (alive[place] && is_logged(pixel, state, source)) {
    uint facts = owner | outcome << kLogOutcomeShift | uint(s) << kLogSampleShift;
    reserve_log(1u);
    log_fragment(uvec4(pack_pixel(pixel), facts, depth, args.chunk.batch_start + slot), source, before,
                 uvec3(depth_stencils[place], colors[place]));
  }
#endif
}

void shade_and_merge(int quad) {
#if SHADE
  for (int lane = 0; lane < 4; ++lane) lane_samples[lane] = covered_samples[quad * 4 + lane];
  shade_quad(block + block_offset(quad * 4));
#endif
#define FINISH_PIXEL(i) EACH_SAMPLE(after_shading, i)
  EACH_4(FINISH_PIXEL, quad * 4);
}

void merge_record() {
#if SHADE
  load_triangle(slot);
#endif
  EACH_QUAD(shade_and_merge);
}

// Counts a quad's fragments, once the last piece of their primitive is merged.
void count_quad(int quad) {
  bool reached = false;
#define COUNT_PIXEL(i) reached = count_fragment(i, state, next_piece == 0u) || reached
  EACH_4(COUNT_PIXEL, quad * 4);
#if SHADE && COUNT == 2
  count(0, kQuadsCount, reached);
#endif
}

void main() {
  load_arguments();
  // Even past the bound on work, the block is stored: later kernels use its winners as indices.
  bool may_work = start_work();
  start_walk();
  EACH_ROW(load_row);
  start_counting();
  for (int i = 0; i < PIXELS; ++i) fates[i] = 0u;
  if (ONE_DRAW != 0) state_row = draw_row(args.chunk.draw, kDrawState);
#if SHADE
  start_shading();
#endif
  if (may_work) DO {
    find_farthest();
#if !ORDERED
    rasterize_next();
#else
    if (rasterize_next()) merge_record();
#endif
#if COUNT
    EACH_QUAD(count_quad);
#endif
  } WHILE(go_on_if(records_remain()));
  stop_counting();
  EACH_ROW(store_row);
  report_if_cut_short();
}
