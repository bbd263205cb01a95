// Counts fragments for the PIXELS pixels that an invocation owns, and for the draw at hand.
// Counts stay in registers, two to a word, until the draw changes or the invocation ends.
//
// COUNT  0 turns all of this into nothing.

// In the order of Counter.
const int kRasterizedCount = 0, kStencilFailedCount = 1, kDepthFailedCount = 2, kDiscardedCount = 3,
          kPassedCount = 4, kShadedCount = 5;

#if COUNT

const int kCountWords = int(kCounters + 1u) / 2;
uint pixel_counts[PIXELS * kCountWords];
uint draw_counts[kCountWords];
uint counted_draw;

void start_counting() {
  for (int i = 0; i < kCountWords; ++i) draw_counts[i] = 0u;
  counted_draw = 0u;
}

void reset_pixel_counts(int pixel) {
  for (int i = 0; i < kCountWords; ++i) pixel_counts[pixel * kCountWords + i] = 0u;
}

void count(int pixel, int counter, bool happened) {
  uint one = happened ? 1u << 16 * (counter & 1) : 0u;
  pixel_counts[pixel * kCountWords + counter / 2] += one;
  draw_counts[counter / 2] += one;
}

uint pixel_count(int pixel, int counter) {
  return pixel_counts[pixel * kCountWords + counter / 2] >> 16 * (counter & 1) & 0xffffu;
}

// Adds to the draw's 64-bit totals, if another draw is next or the registers are filling up.
void count_for_draw(uint draw) {
  bool flush = draw != counted_draw || (draw_counts[0] & 0x8000u) != 0u;
  uint pending = 0u;
  for (int i = 0; i < kCountWords; ++i) {
    pending |= (((draw_counts[i] & 0xffffu) != 0u ? 1u : 0u) | (draw_counts[i] > 0xffffu ? 2u : 0u)) << 2 * i;
  }
  if (!flush) pending = 0u;
  DO {
    int counter = findLSB(pending);
    uint amount = 0u;
    for (int i = 0; i < kCountWords; ++i) amount = counter >> 1 == i ? draw_counts[i] : amount;
    amount = amount >> 16 * (counter & 1) & 0xffffu;
    uint word = counted_draw * kDrawWords + kDrawCounts + 2u * uint(counter);
    if (pending != 0u && atomicAdd(status[word], amount) > ~amount) atomicAdd(status[word + 1u], 1u);
    pending &= pending - 1u;
  } WHILE(pending != 0u);
  for (int i = 0; i < kCountWords; ++i) draw_counts[i] = flush ? 0u : draw_counts[i];
  counted_draw = draw;
}

#else

void start_counting() {}
void reset_pixel_counts(int pixel) {}
void count(int pixel, int counter, bool happened) {}
void count_for_draw(uint draw) {}

#endif

void stop_counting() { count_for_draw(kDead); }

// A fragment is counted once it is known which way it failed, or that it did not.
void count_failure(int pixel, bool exists, uint outcome) {
  count(pixel, kStencilFailedCount, STENCIL != 0 && exists && outcome == kStencilFailed);
  count(pixel, kDepthFailedCount, exists && outcome == kDepthFailed);
}

// For a fragment that reached the fragment stage: any late one, or an early one that passed.
void count_survivor(int pixel, bool exists, State state, uint outcome) {
  count(pixel, kDiscardedCount, exists && outcome == kDiscarded);
  count(pixel, kPassedCount, exists && outcome == kPassed);
  count(pixel, kShadedCount, exists && (state.raster & kNeedsShading) != 0u);
}
