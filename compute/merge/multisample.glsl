// Merges a fragment into the samples of a pixel, and counts it once however they fare.
//
// The including kernel declares `depth_stencils` and `colors`, with all of its PIXELS pixels' first
// samples, then their second, and so on. docs/msaa.md says how samples decide a fragment's fate.

// What has become of the primitive at hand, at each pixel: a bit for each outcome that some sample
// had, and the two fields below. The pieces of a clipped triangle add up here.
uint fates[PIXELS];
const uint kChangedFate = 2u;    // Some stored bit changed.
const int kPassedSamplesShift = 16;

void note_outcome(int pixel, int s, bool exists, uint outcome) {
#if COUNT
  fates[pixel] |= !exists ? 0u : outcome == kPassed ? 1u << kPassed | 1u << kPassedSamplesShift + s : 1u << outcome;
#endif
}

void write_depth_stencil(int pixel, int s, bool exists, State state, uint outcome, uint depth) {
  uint before = depth_stencils[s * PIXELS + pixel];
  uint after = exists ? depth_stencil_after(state, outcome, depth, before) : before;
  depth_stencils[s * PIXELS + pixel] = after;
  if (COUNT == 2 && after != before) fates[pixel] |= kChangedFate;
}

void write_color(int pixel, int s, bool passes, State state, vec4 source) {
  Color before = colors[s * PIXELS + pixel];
  Color after = passes ? color_after(state, source, before) : before;
  colors[s * PIXELS + pixel] = after;
  if (COUNT == 2 && after != before) fates[pixel] |= kChangedFate;
}

// The outcome of the sample that got farthest. A discard comes after early tests, and before late
// ones.
uint outcome_of(uint fate) {
  return (fate & 1u << kPassed) != 0u                    ? kPassed
       : (fate & 1u << kDiscarded) != 0u && LATE == 0    ? kDiscarded
       : (fate & 1u << kDepthFailed) != 0u               ? kDepthFailed
       : (fate & 1u << kStencilFailed) != 0u             ? kStencilFailed
                                                         : kDiscarded;
}

// Counts the pixel's fragment if its primitive is `complete`. Returns whether it counted one that
// reached the fragment stage.
bool count_fragment(int pixel, State state, bool complete) {
  uint fate = complete ? fates[pixel] : 0u, outcome = outcome_of(fate);
  fates[pixel] -= fate;
  bool exists = fate != 0u, reached = exists && (LATE != 0 || outcome == kPassed || outcome == kDiscarded);
  count(pixel, kRasterizedCount, exists);
  count_failure(pixel, exists, outcome);
  count_survivor(pixel, reached, state, outcome);
  count_effects(pixel, reached, state, outcome, (fate & kChangedFate) != 0u, fate >> kPassedSamplesShift);
  count_samples(fate >> kPassedSamplesShift);
  return reached;
}
