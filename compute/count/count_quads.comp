// Count quads: count the quads that had a shaded fragment, once resolve.comp has flagged the nodes.
//
// Reads     nodes, list heads, records
// Writes    each draw's count of quads
// Order     A quad must count once for each triangle. Of the triangle's shaded nodes in the quad,
//           only the node with the lowest number counts it.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "merge/nodes.glsl"

void main() {
  load_arguments();
  uint own = gl_GlobalInvocationID.x + 1u;
  if (own > min(status[work.status + kStatusNodes + kQueueCount], args.lists.capacity)) return;
  uvec4 node = node_row(own, 0u);
  bool counts = (node.z & kNodeShaded) != 0u;
  ivec2 quad = ivec2(node.w % args.chunk.stride, node.w / args.chunk.stride + args.chunk.band_y) & ~1;
  int lane = 0;
  DO {
    uint link = scratch_word(args.lists.heads + pixel_index(quad + quad_offset(lane))), length = 0u;
    DO {
      uvec4 other = node_row(link != 0u ? link : own, 0u);
      if (link != 0u && link < own && other.y >> 3 == node.y >> 3 && (other.z & kNodeShaded) != 0u) counts = false;
      link = link != 0u ? other.x : 0u;
    } WHILE(counts && link != 0u && ++length < kMaxListLength);
  } WHILE(counts && ++lane < 4);
  // The total is 64 bits, so the carry is added by hand.
  uint word = record_row(node.y >> 3, kRecordShading).w * kDrawWords + kDrawCounts + 2u * kCounterPlanes;
  if (counts && atomicAdd(status[word], 1u) == ~0u) atomicAdd(status[word + 1u], 1u);
}
