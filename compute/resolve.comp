// Resolve: merge each pixel's list of fragments in primitive order.
//
// Reads     nodes, list heads
// Writes    colour, depth-stencil, counts; empties the lists
// Order     The invocation whose node heads a list owns its pixel, and takes the nodes by
//           ascending order word, whatever order they were linked in.
// Overflow  Reports a list of more than kMaxListLength, and the host splits the chunk.
#include "common.glsl"
#include "merge.glsl"
#include "pixel.glsl"
#define PIXELS 1
#include "count.glsl"

layout(local_size_x = kListLanes) in;
VIEW(IMAGE_NODES, rgba32ui) node_rows;
layout(std430, binding = BUFFER_COUNTS) restrict buffer Counts { uint count_words[]; };

uvec4 node_row(uint link, uint row) { return imageLoad(node_rows, int((link - 1u) * kNodeRows + row)); }

// The link to the earliest node from order `from` on. `remaining` counts those nodes.
uint earliest(uint head, uint from, out uint remaining) {
  uint best = head, best_order = kDead, link = head, length = 0u;
  remaining = 0u;
  DO {
    uvec4 node = node_row(link, 0u);
    if (node.y >= from) ++remaining;
    if (node.y >= from && node.y < best_order) {
      best = link;
      best_order = node.y;
    }
    link = node.x;
  } WHILE(link != 0u && ++length < kMaxListLength);
  if (link != 0u) remaining = 0u;
  return best;
}

void main() {
  p = dispatch;
  uint head = gl_GlobalInvocationID.x + 1u;
  if (head > min(status[p.status + kStatusNodes + kQueueCount], p.capacity)) return;
  uint pixel = node_row(head, 0u).w;
  // Atomic, since others read this head while its owner empties it.
  if (atomicCompSwap(scratch[p.masks + pixel], head, 0u) != head) return;

  uint word = depth_words[pixel];
  Color color = load_color(pixel);
  start_counting();
  reset_pixel_counts(0);
  uint from = 0u, remaining;
  DO {
    uint link = earliest(head, from, remaining);
    uvec4 node = node_row(link, 0u);
    from = node.y + 1u;
    uint draw = record_row(node.y >> 3, kRecordShading).w, depth = node.z >> 8;
    State state = load_state(draw, (node.z & kOwnerFront) != 0u);
    uint tested = test(state, depth, word);
    uint outcome = settle(tested, (node.z & 2u) != 0u);
    word = depth_stencil_after(state, outcome, depth, word);
    if (outcome == kPassed) color = color_after(state, uintBitsToFloat(node_row(link, 1u)), color);

    count_for_draw(draw);
    count(0, kRasterizedCount, true);
    count_failure(0, true, outcome);
    count_survivor(0, LATE != 0 || tested == kPassed, state, outcome);
  } WHILE(remaining > 1u);
  stop_counting();

  if (remaining == 0u) status[p.status + kStatusUnfinished] = 1u;
  depth_words[pixel] = word;
  store_color(pixel, color);
#if COUNT
  for (int counter = 0; counter < int(kCounters); ++counter) {
    uint counted = pixel_count(0, counter);
    if (counted != 0u) count_words[uint(counter) * p.band_pixels + pixel] += counted;
  }
#endif
  report_if_cut_short();
}
