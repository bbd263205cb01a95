// What an invocation needs to merge one pixel's list: taking it, walking it in order, and storing
// the counts.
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
// number of such nodes, or 0 if the list is too long to walk. `following` is the next order word.
uint earliest(uint head, uint from, out uint remaining, out uint following) {
  uint best = head, best_order = kDead, link = head, length = 0u;
  remaining = 0u;
  following = kDead;
  DO {
    uvec4 node = node_row(link, 0u);
    if (node.y >= from) ++remaining;
    if (node.y >= from) following = min(following, max(node.y, best_order));
    if (node.y >= from && node.y < best_order) {
      best = link;
      best_order = node.y;
    }
    link = node.x;
  } WHILE(link != 0u && ++length < kMaxListLength);
  if (link != 0u) remaining = 0u;
  return best;
}

// Returns false unless the invocation's node heads a list. It then owns that list's pixel.
bool take_list(out uint head, out uint pixel) {
  head = gl_GlobalInvocationID.x + 1u;
  pixel = 0u;
  if (head > min(status[work.status + kStatusNodes + kQueueCount], args.lists.capacity)) return false;
  pixel = node_row(head, 0u).w;
#if COUNT == 2
  if (scratch_word(args.lists.heads + pixel) != head) return false;
  writes[0] = PLANE_WORD(kWritesPlane);
  for (int s = 0; s < SAMPLES; ++s) {
    pending[s] = PLANE_WORD(pending_plane(s));
    buried[s] = max(PLANE_WORD(buried_plane(s)), PLANE_WORD(kBuriedPlane));
  }
  return true;
#else
  // Atomic, since others read this head while its owner empties it.
  return atomicCompSwap(scratch[args.lists.heads + pixel], head, 0u) == head;
#endif
}

// Flags a node for count_quads.comp.
void flag_as_shaded(uint link, uvec4 node, State state) {
  if (COUNT == 2 && (state.raster & kNeedsShading) != 0u) node_words[(link - 1u) * kRowsInNode * 4u + 2u] = node.z | kNodeShaded;
}

void store_counts(uint pixel) {
#if COUNT
  for (int counter = 0; counter < kPlanes; ++counter) {
    uint counted = pixel_count(0, counter);
    if (counted != 0u) PLANE_WORD(counter) += counted;
  }
#endif
#if COUNT == 2
  PLANE_WORD(kWritesPlane) = writes[0];
  for (int s = 0; s < SAMPLES; ++s) {
    PLANE_WORD(pending_plane(s)) = pending[s];
    PLANE_WORD(buried_plane(s)) = buried[s];
  }
#endif
}
