// Counts fragments for the PIXELS pixels that an invocation owns, and for the draw at hand.
// Counts stay in registers, two to a word, until the draw changes or the invocation ends.
//
// COUNT  0 turns all of this into nothing; 1 keeps the first six counters; 2 keeps them all.
// SHARING_INVOCATIONS  If defined, the size of the work group. The state below is then kept in
//                      shared memory, to spare registers.
//
// With all counters, each pixel also has three words of state:
// writes   How many fragments have written its colour so far.
// buried   How many such writes came before the last one that replaced the colour outright.
// pending  The opaque fragment that a tile-based deferred (TBDR) GPU would not have shaded yet.
//
// Whether a fragment is hidden depends on what comes later, so the host draws twice and keeps only
// `buried` in between. In the second pass, a pixel's first `buried` writes are the hidden ones.
//
// With several samples, each has its own `buried` and `pending`. A fragment is hidden if all that
// it wrote are, and must be shaded if any is needed.

// In the order of Counter.
const int kRasterizedCount = 0, kStencilFailedCount = 1, kDepthFailedCount = 2, kDiscardedCount = 3,
          kPassedCount = 4, kShadedCount = 5, kBlendedCount = 6, kUnchangedCount = 7, kHiddenCount = 8,
          kTbdrCount = 9, kQuadsCount = 10, kSamplesCount = 11;

#if COUNT

const int kPlanes = int(COUNT == 2 ? kCounterPlanes : kBasicPlanes);
// A draw has two counters more than a pixel, which share a last word: quads, and samples that
// passed. With one sample the host knows the latter.
const int kPixelWords = kPlanes / 2, kCountWords = COUNT == 2 || SAMPLES > 1 ? kPixelWords + 1 : kPixelWords;
uint pixel_counts[PIXELS * kPixelWords];
uint draw_counts[kCountWords];
uint counted_draw;  // The draw that `draw_counts` belongs to.
bool mapped;  // Whether that draw adds to the pixels' counts; see kCountsPerPixel.

void start_counting() {
  for (int i = 0; i < kCountWords; ++i) draw_counts[i] = 0u;
  // Mesa unrolls no loop of over 32 passes, and would turn each index into a ladder of branches.
#define ZERO_PIXEL(pixel) for (int i = 0; i < kPixelWords; ++i) pixel_counts[(pixel) * kPixelWords + i] = 0u
  EACH_PIXEL(ZERO_PIXEL);
  counted_draw = 0u;
}

void count(int pixel, int counter, bool happened) {
  uint one = happened ? 1u << 16 * (counter & 1) : 0u;
  if (counter < kPlanes) pixel_counts[pixel * kPixelWords + counter / 2] += COUNT == 1 || mapped ? one : 0u;
  draw_counts[counter / 2] += one;
}

void count_samples(uint samples) { draw_counts[kCountWords - 1] += uint(bitCount(samples)) << 16; }

uint pixel_count(int pixel, int counter) {
  return pixel_counts[pixel * kPixelWords + counter / 2] >> 16 * (counter & 1) & 0xffffu;
}

// Two bits, which say which of a word's two 16-bit counts are not zero.
uint halves_in_use(uint word) { return ((word & 0xffffu) != 0u ? 1u : 0u) | (word > 0xffffu ? 2u : 0u); }

// Makes `draw` the one being counted. First it adds the registers to the last draw's 64-bit totals
// in the status buffer, if the draw changes or the largest count is half full.
void count_for_draw(uint draw, uint raster) {
  bool flush = draw != counted_draw || (draw_counts[0] & 0x8000u) != 0u;
  if (SAMPLES > 1) flush = flush || draw_counts[kCountWords - 1] >= 0x80000000u;
  uint waiting = 0u;
  for (int i = 0; i < kCountWords; ++i) waiting |= halves_in_use(draw_counts[i]) << 2 * i;
  if (!flush) waiting = 0u;
  DO {
    int counter = findLSB(waiting);
    uint amount = 0u;
    for (int i = 0; i < kCountWords; ++i) amount = counter >> 1 == i ? draw_counts[i] : amount;
    amount = amount >> 16 * (counter & 1) & 0xffffu;
    if (SAMPLES > 1 && counter == 2 * kCountWords - 1) counter = kSamplesCount;
    uint word = counted_draw * kDrawWords + kDrawCounts + 2u * uint(counter);
    // Atomics are 32-bit, so the carry goes into the high word by hand.
    if (waiting != 0u && atomicAdd(status[word], amount) > ~amount) atomicAdd(status[word + 1u], 1u);
    waiting &= waiting - 1u;
  } WHILE(waiting != 0u);
  for (int i = 0; i < kCountWords; ++i) draw_counts[i] = flush ? 0u : draw_counts[i];
  counted_draw = draw;
  mapped = (raster & kCountsPerPixel) != 0u;
}

#else

void start_counting() {}
void count(int pixel, int counter, bool happened) {}
void count_samples(uint samples) {}
void count_for_draw(uint draw, uint raster) {}

#endif

// The planes that hold a sample's state.
uint buried_plane(int s) { return SAMPLES > 1 ? kSamplePlanes + uint(s) : kBuriedPlane; }
uint pending_plane(int s) { return SAMPLES > 1 ? kSamplePlanes + uint(SAMPLES + s) : kPendingPlane; }

#if COUNT == 2

// A pending word is 0, or draw << 11 | kCountsPerPixel | kMayPend. The fragment becomes owed when its
// colour is needed, as by a blend over it: the TBDR GPU must then shade it after all. No later draw
// of that run can leave a new fragment pending, so it is safe to count it only when the invocation
// ends. With several samples the low bits say which it wrote, which tells a draw's fragments apart.
const uint kOwed = 1u << 31;
#ifdef SHARING_INVOCATIONS
// Each invocation uses only its own.
shared uint group_writes[SHARING_INVOCATIONS][PIXELS];
shared uint group_pending[SHARING_INVOCATIONS][PIXELS * SAMPLES], group_buried[SHARING_INVOCATIONS][PIXELS * SAMPLES];
#define writes group_writes[gl_LocalInvocationIndex]
#define pending group_pending[gl_LocalInvocationIndex]
#define buried group_buried[gl_LocalInvocationIndex]
#else
uint writes[PIXELS], pending[PIXELS * SAMPLES], buried[PIXELS * SAMPLES];
#endif

void owe(int place) { pending[place] |= pending[place] != 0u ? kOwed : 0u; }

// Counts the fragment if the pixel owes it, and forgets it at all of its samples.
void pay(int pixel, uint owed) {
  bool owes = false;
  for (int s = 0; s < SAMPLES; ++s) owes = owes || pending[s * PIXELS + pixel] == owed;
  count(pixel, kTbdrCount, owes);
  for (int s = 0; s < SAMPLES; ++s) {
    if (owes && (SAMPLES == 1 || (pending[s * PIXELS + pixel] | kOwed) == owed)) pending[s * PIXELS + pixel] = 0u;
  }
}

// Counts each owed fragment as shaded, for its own draw, one draw in each pass. The last pass finds
// nothing owed, and only flushes the registers.
void pay_owed() {
  uint owed;
  DO {
    owed = 0u;
#define FIND_OWED(i) for (int s = 0; s < SAMPLES; ++s) owed = max(owed, pending[s * PIXELS + (i)])
    EACH_PIXEL(FIND_OWED);
    if (owed < kOwed) owed = kDead;
    count_for_draw(owed == kDead ? kDead : (owed - kOwed) >> 11, owed);
#define PAY(i) pay(i, owed)
    EACH_PIXEL(PAY);
  } WHILE(owed != kDead);
}

// Counts what a fragment did to its pixel, and updates the pixel's three words of state.
// `samples` are those that passed, if the fragment did.
void count_effects(int pixel, bool exists, State state, uint outcome, bool changed, uint samples) {
  bool passed = exists && outcome == kPassed, paints = passed && color_mask(state) != 0u;
  bool replaces = paints && !blends(state.blend) && (color_mask(state) & 7u) == 7u;
  bool may_pend = (state.raster & kMayPend) != 0u;
  count(pixel, kBlendedCount, paints && blends(state.blend));
  count(pixel, kUnchangedCount, passed && !changed);
  count(pixel, kTbdrCount, exists && (state.raster & kNeedsShading) != 0u && !may_pend);
  uint left_pending = counted_draw << 11 | state.raster & (kCountsPerPixel | kMayPend) | (SAMPLES > 1 ? samples : 0u);
  bool hidden = paints;
  for (int s = 0; s < SAMPLES; ++s) {
    int place = s * PIXELS + pixel;
    bool here = has_sample(samples, s);
    hidden = hidden && (!here || writes[pixel] < buried[place]);
    if (here && replaces) buried[place] = max(buried[place], writes[pixel]);
    if (here && paints && !replaces) owe(place);
    if (here && replaces && pending[place] < kOwed) pending[place] = may_pend ? left_pending : 0u;
  }
  count(pixel, kHiddenCount, hidden);
  if (paints) ++writes[pixel];
}

void stop_counting() { pay_owed(); }

#else

void count_effects(int pixel, bool exists, State state, uint outcome, bool changed, uint samples) {}
void stop_counting() { count_for_draw(kDead, 0u); }

#endif

// Counts a fragment that failed a test. Here and below, `exists` is false if there is no fragment.
void count_failure(int pixel, bool exists, uint outcome) {
  count(pixel, kStencilFailedCount, STENCIL != 0 && exists && outcome == kStencilFailed);
  count(pixel, kDepthFailedCount, exists && outcome == kDepthFailed);
}

// Counts a fragment that reached the fragment stage: every fragment when tests are late, and
// otherwise only those that passed.
void count_survivor(int pixel, bool exists, State state, uint outcome) {
  count(pixel, kDiscardedCount, exists && outcome == kDiscarded);
  count(pixel, kPassedCount, exists && outcome == kPassed);
  count(pixel, kShadedCount, exists && (state.raster & kNeedsShading) != 0u);
}
