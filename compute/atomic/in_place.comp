// In place: merge fragments straight into the target, for a run whose fragments commute.
//
// Reads     records or spans, vertices, depth
// Writes    stencil and colour, by compare-and-swap
// Order     None is needed. The host picks this only where any order gives the same result.
// Waiting   None. A compare-and-swap fails only because another succeeded.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "atomic/walk_quads.glsl"
#include "merge/pixel.glsl"

// Replaces `word` atomically with `updated`, an expression in `before`, the word's present value.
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
  uint outcome = final_outcome(tested, lane_discarded(lane));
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

void merge_quad(uint covered) { EACH_4(merge_lane, 0); }

void main() {
  load_arguments();
  walk_quads();
}
