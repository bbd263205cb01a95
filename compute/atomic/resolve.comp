// Resolve: merge each pixel's list of fragments in primitive order.
//
// Reads     nodes, list heads
// Writes    colour, depth-stencil, counts. It empties the lists, unless count_quads.comp is to read them:
//           then it flags the nodes that were shaded.
// Order     The invocation whose node heads a list owns its pixel, and takes the nodes by
//           ascending order word, whatever order they were linked in.
// Overflow  Reports a list of more than kMaxListLength, and the host splits the chunk.
#include "shared/common.glsl"
#include "merge/merge.glsl"
#include "merge/pixel.glsl"
#include "merge/nodes.glsl"
#define PIXELS 1
#define EACH_PIXEL(f) f(0)
#include "count/count.glsl"

layout(std430, binding = BUFFER_COUNTS) restrict buffer Counts { uint count_words[]; };
// Only a node's flags change, and nothing here uses them again.
layout(std430, binding = BUFFER_NODES) writeonly buffer Nodes { uint node_words[]; };
#define PLANE_WORD(plane) count_words[uint(plane) * args.chunk.band_pixels + pixel]

// Returns the link to the earliest node whose order word is at least `from`. `remaining` is the
// number of such nodes, or 0 if the list is too long to walk.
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
  load_arguments();
  uint head = gl_GlobalInvocationID.x + 1u;
  if (head > min(status[work.status + kStatusNodes + kQueueCount], args.lists.capacity)) return;
  uint pixel = node_row(head, 0u).w;
#if COUNT == 2
  if (scratch_word(args.lists.heads + pixel) != head) return;
  writes[0] = PLANE_WORD(kWritesPlane);
  pending[0] = PLANE_WORD(kPendingPlane);
  buried[0] = PLANE_WORD(kBuriedPlane);
#else
  // Atomic, since others read this head while its owner empties it.
  if (atomicCompSwap(scratch[args.lists.heads + pixel], head, 0u) != head) return;
#endif

  uint word = depth_words[pixel];
  Color color = load_color(pixel);
  start_counting();
  uint from = 0u, remaining;
  DO {
    uint link = earliest(head, from, remaining);
    uvec4 node = node_row(link, 0u);
    from = node.y + 1u;
    uint draw = record_row(node.y >> 3, kRecordShading).w, depth = node.z >> 8;
    State state = load_state(draw, (node.z & kOwnerFront) != 0u);
    uint tested = test(state, depth, word);
    uint outcome = final_outcome(tested, (node.z & kNodeDiscards) != 0u);
    uvec3 before = uvec3(word, color);
    word = depth_stencil_after(state, outcome, depth, word);
    if (outcome == kPassed) color = color_after(state, uintBitsToFloat(node_row(link, 1u)), color);

    bool reached = LATE != 0 || tested == kPassed;
    count_for_draw(draw, state.raster);
    count(0, kRasterizedCount, true);
    count_failure(0, true, outcome);
    count_survivor(0, reached, state, outcome);
    count_effects(0, reached, state, outcome, uvec3(word, color) != before);
#if COUNT == 2
    if (reached && (state.raster & kNeedsShading) != 0u) node_words[(link - 1u) * kNodeRows * 4u + 2u] = node.z | kNodeShaded;
#endif
  } WHILE(remaining > 1u);
  stop_counting();

  if (remaining == 0u) status[work.status + kStatusUnfinished] = 1u;
  depth_words[pixel] = word;
  store_color(pixel, color);
#if COUNT
  for (int counter = 0; counter < kPlanes; ++counter) {
    uint counted = pixel_count(0, counter);
    if (counted != 0u) PLANE_WORD(counter) += counted;
  }
#endif
#if COUNT == 2
  PLANE_WORD(kWritesPlane) = writes[0];
  PLANE_WORD(kPendingPlane) = pending[0];
  PLANE_WORD(kBuriedPlane) = buried[0];
#endif
  report_if_cut_short();
}
