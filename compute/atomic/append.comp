// Append: shade each fragment, and link it into its pixel's list for resolve.comp to merge.
//
// Reads     records or spans, vertices
// Writes    nodes, list heads
// Order     A list is in the order of the race, so each node carries its own place in the run.
// Overflow  Links no node past capacity, and the host splits the chunk or the screen.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "atomic/walk_quads.glsl"

layout(std430, binding = BUFFER_NODES) restrict writeonly buffer Nodes { uvec4 nodes[]; };

uint node;  // The next of the nodes that this quad has reserved.

void merge_lane(int lane) {
  if (!alive[lane] || node >= args.lists.capacity) return;
  uint pixel = lane_pixel(lane);
  uint next = atomicExchange(scratch[args.lists.heads + pixel], node + 1u);
  uint flags = (lane_discarded(lane) ? kNodeDiscards : 0u) | owner & kOwnerFront;
  // The order word is slot << 3 | piece, so sorting by it restores submission order.
  nodes[node * kRowsInNode] = uvec4(next, slot << 3 | owner >> 1 & 7u, lane_depth(lane) << 8 | flags, pixel);
#if SHADE
  report_runaway(lane, true);
  nodes[node * kRowsInNode + 1u] = floatBitsToUint(out_color[lane]);
  uint kept = kept_samples(lane);
#else
  uint kept = kAllSamples;
#endif
#if SAMPLES > 1
  nodes[node * kRowsInNode + 2u] = uvec4(covered_samples[lane], kept, record, WRITES_DEPTH);
#endif
  ++node;
}

void merge_quad(uint covered) {
  if (covered != 0u) node = reserve(work.status + kStatusNodes, covered, kListLanes, args.lists.capacity);
  EACH_4(merge_lane, 0);
}

void main() {
  load_arguments();
  walk_quads();
}
