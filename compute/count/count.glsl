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

// In the order of Counter.
const int kRasterizedCount = 0, kStencilFailedCount = 1, kDepthFailedCount = 2, kDiscardedCount = 3,
          kPassedCount = 4, kShadedCount = 5, kBlendedCount = 6, kUnchangedCount = 7, kHiddenCount = 8,
          kTbdrCount = 9, kQuadsCount = 10;

#if COUNT

const int kPlanes = int(COUNT == 2 ? kCounterPlanes : kBasicPlanes);
// A draw has one counter more than a pixel: quads.
const int kPixelWords = kPlanes / 2, kCountWords = COUNT == 2 ? kPixelWords + 1 : kPixelWords;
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

uint pixel_count(int pixel, int counter) {
  return pixel_counts[pixel * kPixelWords + counter / 2] >> 16 * (counter & 1) & 0xffffu;
}

// Two bits, which say which of a word's two 16-bit counts are not zero.
uint halves_in_use(uint word) { return ((word & 0xffffu) != 0u ? 1u : 0u) | (word > 0xffffu ? 2u : 0u); }

// Makes `draw` the one being counted. First it adds the registers to the last draw's 64-bit totals
// in the status buffer, if the draw changes or the count of rasterized fragments is half full.
void count_for_draw(uint draw, uint raster) {
  bool flush = draw != counted_draw || (draw_counts[0] & 0x8000u) != 0u;
  uint waiting = 0u;
  for (int i = 0; i < kCountWords; ++i) waiting |= halves_in_use(draw_counts[i]) << 2 * i;
  if (!flush) waiting = 0u;
  DO {
    int counter = findLSB(waiting);
    uint amount = 0u;
    for (int i = 0; i < kCountWords; ++i) amount = counter >> 1 == i ? draw_counts[i] : amount;
    amount = amount >> 16 * (counter & 1) & 0xffffu;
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
void count_for_draw(uint draw, uint raster) {}

#endif

#if COUNT == 2

// A pending word is 0, or draw << 11 | kCountsPerPixel | kMayPend. The fragment becomes owed when its
// colour is needed, as by a blend over it: the TBDR GPU must then shade it after all. No later draw
// of that run can leave a new fragment pending, so it is safe to count it only when the invocation
// ends.
const uint kOwed = 1u << 31;
#ifdef SHARING_INVOCATIONS
shared uint pixel_states[SHARING_INVOCATIONS][3][PIXELS];  // Each invocation uses only its own.
#define writes pixel_states[gl_LocalInvocationIndex][0]
#define pending pixel_states[gl_LocalInvocationIndex][1]
#define buried pixel_states[gl_LocalInvocationIndex][2]
#else
uint writes[PIXELS], pending[PIXELS], buried[PIXELS];
#endif

void owe(int pixel) { pending[pixel] |= pending[pixel] != 0u ? kOwed : 0u; }

// Counts each owed fragment as shaded, for its own draw, one draw in each pass. The last pass finds
// nothing owed, and only flushes the registers.
void pay_owed() {
  uint owed;
  DO {
    owed = 0u;
#define FIND_OWED(i) owed = max(owed, pending[i])
    EACH_PIXEL(FIND_OWED);
    if (owed < kOwed) owed = kDead;
    count_for_draw(owed == kDead ? kDead : (owed - kOwed) >> 11, owed);
#define PAY(i) count(i, kTbdrCount, pending[i] == owed); pending[i] = pending[i] == owed ? 0u : pending[i]
    EACH_PIXEL(PAY);
  } WHILE(owed != kDead);
}

// Counts what a fragment did to its pixel, and updates the pixel's three words of state.
void count_effects(int pixel, bool exists, State state, uint outcome, bool changed) {
  bool passed = exists && outcome == kPassed, paints = passed && color_mask(state) != 0u;
  bool replaces = paints && !blends(state.blend) && (color_mask(state) & 7u) == 7u;
  bool may_pend = (state.raster & kMayPend) != 0u;
  count(pixel, kBlendedCount, paints && blends(state.blend));
  count(pixel, kUnchangedCount, passed && !changed);
  count(pixel, kHiddenCount, paints && writes[pixel] < buried[pixel]);
  count(pixel, kTbdrCount, exists && (state.raster & kNeedsShading) != 0u && !may_pend);
  if (replaces) buried[pixel] = max(buried[pixel], writes[pixel]);
  if (paints) ++writes[pixel];
  if (paints && !replaces) owe(pixel);
  if (replaces && pending[pixel] < kOwed) {
    pending[pixel] = may_pend ? counted_draw << 11 | state.raster & (kCountsPerPixel | kMayPend) : 0u;
  }
}

void stop_counting() { pay_owed(); }

#else

void count_effects(int pixel, bool exists, State state, uint outcome, bool changed) {}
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
