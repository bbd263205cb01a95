// Clip: cut the queued triangles against the view volume, and write a record for each piece.
//
// Reads     the clip queue, records, vertices
// Writes    records
// Order     The first piece takes the triangle's slot and the others are linked from it, so all
//           keep its place. Varyings are not clipped: shading uses the whole triangle.
// Edges     A cut depends only on the edge's two ends, so neighbours get the same point.
// Overflow  Writes no piece past capacity, and the host splits the batch.
#include "shared/common.glsl"
#include "geometry/record.glsl"

// Six planes add six corners. The rest is for rounding, which can dent a polygon.
const uint kMaxCorners = 12u;

// Two polygons for each invocation, which clips from one into the other. They are in shared memory
// because local arrays with computed indices compile very slowly, and are doubles because the cut
// of a huge edge must reach the next plane unrounded.
shared dvec4 corners[kClipLanes * 2u * kMaxCorners];

struct Polygon {
  uint base;  // In `corners`.
  uint size;
  uint made;  // A bit for each corner that clipping made.
};

// Negative outside the plane. Planes are numbered as the bits of `outcode`.
double plane_distance(dvec4 v, int plane) {
  double along = plane < 2 ? v.x : plane < 4 ? v.y : v.z;
  precise double distance = plane == 1 || plane == 3 || plane == 4 ? v.w + along : v.w - along;
  return distance;
}

// Floats match llvmpipe, but cannot place a cut on an edge that reaches this many half screens.
const double kFloatRange = 16384.0;

// Returns the point where an edge crosses a plane.
dvec4 cut(dvec4 from, dvec4 to, int plane) {
  double from_distance = plane_distance(from, plane), to_distance = plane_distance(to, plane);
  dvec2 reach = max(abs(from.xy), abs(to.xy));
  bool huge = max(reach.x, reach.y) > kFloatRange * max(abs(from.w), abs(to.w));
  // Interpolate from the end nearer the plane, or from the inner end if they are equally near.
  dvec2 distances = dvec2(from_distance, to_distance);
  if (!huge) distances = dvec2(vec2(distances));
  if (abs(distances.y) < abs(distances.x) || (abs(distances.y) == abs(distances.x) && distances.x < 0.0)) {
    dvec4 swapped = from;
    from = to;
    to = swapped;
    distances = distances.yx;
  }
  if (huge) {
    precise dvec4 fine = from + distances.x / (distances.x - distances.y) * (to - from);
    return fine;
  }
  precise float span = float(distances.x) - float(distances.y);
  precise vec4 coarse = vec4(from) + divide(float(distances.x), span) * (vec4(to) - vec4(from));
  return dvec4(coarse);
}

void append(inout Polygon polygon, dvec4 corner, bool made) {
  if (polygon.size == kMaxCorners) return;
  corners[polygon.base + polygon.size] = corner;
  if (made) polygon.made |= 1u << polygon.size;
  ++polygon.size;
}

// One step of Sutherland-Hodgman clipping. The result's corners start at `spare`.
Polygon clip_to_plane(Polygon polygon, uint spare, int plane) {
  Polygon kept = Polygon(spare, 0u, 0u);
  dvec4 previous = corners[polygon.base];
  uint i = 0u;
  DO {
    dvec4 next = corners[polygon.base + (i + 1u == polygon.size ? 0u : i + 1u)];
    bool was_inside = plane_distance(previous, plane) >= 0.0;
    if (was_inside) append(kept, previous, (polygon.made >> i & 1u) != 0u);
    if (was_inside != plane_distance(next, plane) >= 0.0) append(kept, cut(previous, next, plane), true);
    previous = next;
  } WHILE(++i < polygon.size);
  return kept;
}

vec3 window_corner(DrawSetup d, Polygon polygon, uint i) {
  return to_window(d, vec4(corners[polygon.base + i]), (polygon.made >> i & 1u) != 0u);
}

// Writes the polygon as a fan of triangles, last piece first, so that each can link to the next. A
// piece is held back until an earlier one proves visible, since the first must go in the slot
// itself.
void write_fan(DrawSetup d, Polygon polygon, uint slot) {
  vec3 hub = window_corner(d, polygon, 0u);
  vec3 later = window_corner(d, polygon, polygon.size - 1u);
  Record held;
  bool holding = false;
  uint next = 0u;
  uint i = polygon.size - 2u;
  DO {
    vec3 earlier = window_corner(d, polygon, i);
    Record record;
    if (make_record(d, earlier, later, hub, min(i - 1u, kMaxClipPieces), record)) {
      uint piece;
      if (holding && take_piece(piece)) {
        store_shape(piece, held);
        store_links(piece, uvec4(held.links.xyz, next));
        next = piece;
      }
      held = record;
      holding = true;
    }
    later = earlier;
  } WHILE(--i > 0u);
  count_primitive(d, kDrawRasterized, holding);
  if (!holding) return;
  store_shape(slot, held);
  store_links(slot, uvec4(held.links.xyz, next));
}

void main() {
  load_arguments();
  if (gl_GlobalInvocationID.x >= status[work.status + kStatusQueue + kQueueCount]) return;
  uint slot = scratch_word(args.pool.clip_queue + gl_GlobalInvocationID.x);
  uvec4 shading = record_row(slot, kRecordShading);
  DrawSetup d = load_draw_setup(shading.w);
  count_primitive(d, kDrawClipped, true);

  Polygon polygon = Polygon(gl_LocalInvocationIndex * 2u * kMaxCorners, 0u, 0u);
  uint spare = polygon.base + kMaxCorners;
  uint planes = 0u;
  for (int i = 0; i < 3; ++i) {
    vec4 position = vertex_row(shading[i]);
    append(polygon, dvec4(position), false);
    planes |= outcode(d, position);
  }
  DO {
    Polygon kept = clip_to_plane(polygon, spare, findLSB(planes));
    spare = polygon.base;
    polygon = kept;
    planes &= planes - 1u;
  } WHILE(planes != 0u && polygon.size >= 3u);
  if (polygon.size >= 3u) write_fan(d, polygon, slot);
}
