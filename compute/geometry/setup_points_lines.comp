// Setup for points and lines: clip each, and write it as the two halves of a parallelogram that
// covers exactly its pixels. Later kernels then need to know only triangles.
//
// Reads     granules, slices, meshes, vertices
// Outputs   Which of a vertex's rows holds its point size, or 0
// Writes    records, each draw's counts of primitives
// Order     One half takes the slot, and the other is linked from it.
// Overflow  Writes no piece past capacity, and the host splits the batch.
#include "shared/common.glsl"
#include "geometry/slices.glsl"
#include "geometry/record.glsl"

// In 1/256 pixel, with pixel centres on whole pixels, as in a record.
struct Parallelogram {
  ivec2 corner, along, across;
  vec4 depth;
};

Parallelogram square_around(vec3 centre, float size) {
  int side = int(roundEven((size > 1.0 ? min(size, float(kMaxPointSize)) : 1.0) * 256.0));
  return Parallelogram(snap(centre.xy) - side / 2, ivec2(side, 0), ivec2(0, side), vec4(centre.z, 0.0, 0.0, 0.0));
}

// A line lights each pixel whose diamond it leaves (OpenGL 4.5, section 14.5.1). Its major axis is x
// here. This is how far to move an end along x, so that the centres ahead of it are those of the
// diamonds that it has yet to leave. On a diamond's edge it counts as a little towards `nudge`.
float shift_of_end(vec2 place, float direction, vec2 nudge) {
  precise vec2 offset = place - ceil(place) + 0.5;
  precise float reach = abs(offset.x) + abs(offset.y);
  bool inside = reach < 0.5 || (reach == 0.5 && dot(mix(sign(offset), nudge, equal(offset, vec2(0.0))), nudge) < 0.0);
  bool past_centre = offset.x == 0.0 ? direction < 0.0 : offset.x * direction > 0.0;
  bool stays = !(past_centre && inside) && abs(offset.x) > 1.0 / 256.0;  // Snapping cannot take it across.
  precise float to_border = (past_centre && !inside ? 0.5 : -0.5) * direction - offset.x;
  return stays ? 0.0 : to_border;
}

// Returns a strip one pixel thick along the line: in each column between its ends, the line lights
// the pixel within half a pixel of it. For a steep line, x and y are swapped and then swapped back.
Parallelogram parallelogram_along(vec3 a, vec3 b) {
  precise vec3 span = b - a;
  bool flat_lying = abs(span.x) >= abs(span.y);
  vec2 from = flat_lying ? a.xy : a.yx, to = flat_lying ? b.xy : b.yx, run = flat_lying ? span.xy : span.yx;
  vec2 nudge = flat_lying ? vec2(-2.0, -1.0) : vec2(-1.0, -2.0);
  vec2 shifts = vec2(shift_of_end(from, sign(run.x), nudge), shift_of_end(to, sign(run.x), nudge));
  precise vec4 ends = vec4(from, to) + shifts.xxyy * vec2(1.0, divide(run.y, run.x == 0.0 ? 1.0 : run.x)).xyxy;
  ivec2 start = snap(ends.xy), along = snap(ends.zw) - start;
  if (float(along.x) * run.x <= 0.0) along = ivec2(0);
  start.y -= 128;  // Half a pixel.

  precise float rise = span.z * run.x * divide(1.0, run.x * run.x);
  vec2 slope = flat_lying ? vec2(rise, 0.0) : vec2(0.0, rise);
  precise float origin = a.z - (slope.x * (a.x - 0.5) + slope.y * (a.y - 0.5));
  vec4 depth = vec4(origin, slope, 0.0);
  return flat_lying ? Parallelogram(start, along, ivec2(0, 256), depth) : Parallelogram(start.yx, along.yx, ivec2(256, 0), depth);
}

// With several samples, a line is a rectangle one pixel wide (OpenGL 4.5, section 14.5.4).
Parallelogram rectangle_along(vec3 a, vec3 b) {
  precise vec3 span = b - a;
  precise float squared = span.x * span.x + span.y * span.y;
  precise vec2 half_width = squared > 0.0 ? vec2(-span.y, span.x) * 0.5 * inversesqrt(squared) : vec2(0.0);
  precise vec2 slope = span.xy * span.z * divide(1.0, squared);
  precise float origin = a.z - (slope.x * a.x + slope.y * a.y);
  ivec2 start = snap(a.xy - half_width);
  return Parallelogram(start, snap(b.xy - half_width) - start, snap(a.xy + half_width) - start, vec4(origin, slope, 0.0));
}

// Moves the ends into the view volume. Returns false if nothing is left between them.
bool clip_line(inout vec4 a, inout vec4 b, uint planes) {
  vec2 cut_off = vec2(0.0);  // The share of the line that each end loses.
  for (int plane = 0; plane < 6; ++plane) {
    precise vec2 distances = vec2(a.w, b.w) + vec2(a[plane / 2], b[plane / 2]) * ((plane & 1) == int(plane < 4) ? 1.0 : -1.0);
    precise float span = distances.x - distances.y;
    vec2 shares = vec2(divide(distances.x, span), divide(distances.y, -span));
    if ((planes >> plane & 1u) != 0u) cut_off = max(cut_off, mix(vec2(0.0), shares, lessThan(distances, vec2(0.0))));
  }
  precise vec4 start = a + cut_off.x * (b - a), end = b + cut_off.y * (a - b);
  a = start;
  b = end;
  return cut_off.x + cut_off.y < 1.0;
}

// Writes the parallelogram as two records. Returns false if its bounds hold no pixel centre.
bool store_halves(DrawSetup d, uint slot, Parallelogram shape) {
  bool clockwise = float(shape.along.x) * float(shape.across.y) < float(shape.along.y) * float(shape.across.x);
  ivec2 a = shape.corner, c = a + shape.along + shape.across;
  ivec2 b = a + (clockwise ? shape.along : shape.across), e = a + c - b;
  ivec2 low = min(min(a, b), min(c, e)), high = max(max(a, b), max(c, e));
  bool in_range = all(lessThan(max(abs(low), abs(high)), ivec2(1 << 24)));  // As in make_record.
  if (!in_range || shape.along == ivec2(0) || !may_hold_sample(low, high)) return false;
  uint owner = d.draw << kOwnerDrawShift | kOwnerFront, piece;
  // A point of one pixel needs just one triangle, which holds that pixel's centre and no other.
  bool lone = CORNERS == 1 && SAMPLES == 1 && shape.along.x == 256;
  if (lone) {
    a = ((low + 255) & -256) - 64;
    b = a + ivec2(0, 256);
    c = a + ivec2(256, 0);
  }
  bool has_room = !lone && take_piece(piece);
  store_shape(slot, Record(uvec4(a, b), uvec4(0u), shape.depth));
  store_links(slot, uvec4(c, owner, has_room ? piece : 0u));
  if (has_room) {
    store_shape(piece, Record(uvec4(c, e), uvec4(0u), shape.depth));
    store_links(piece, uvec4(a, owner | 1u << 1, 0u));
  }
  return true;
}

void set_up(uint number) {
  if (!take_item(number)) return;
  uvec4 corners = corner_rows(item);
  uvec3 rows = exists(corners) ? corners.xyz : uvec3(0u);
  vec4 a = vertex_row(rows.x), b = vertex_row(rows.z);
  uint slot = primitives.x + item;
  DrawSetup d = load_draw_setup(primitives.z);

  bool valid = is_finite(a) && is_finite(b) && exists(corners);
  uvec2 codes = uvec2(outcode(d, a), outcode(d, b));
  bool visible = valid && (codes.x & codes.y) == 0u;
#if CORNERS == 1
  uint size_row = table(slice + kSliceOutputs).x;
  Parallelogram shape = square_around(to_window(d, a, false), size_row != 0u ? vertex_row(rows.x + size_row).x : 1.0);
#else
  count_primitive(d, kDrawClipped, visible && codes != uvec2(0u));
  visible = clip_line(a, b, codes.x | codes.y) && visible;
  vec3 from = to_window(d, a, codes.x != 0u), to = to_window(d, b, codes.y != 0u);
  Parallelogram shape = SAMPLES > 1 ? rectangle_along(from, to) : parallelogram_along(from, to);
#endif
  visible = visible && a.w > 0.0 && b.w > 0.0 && store_halves(d, slot, shape);
  if (visible) records[slot * kRecordRows + kRecordShading] = stored_row(uvec4(rows, d.draw));
  if (!visible) store_links(slot, uvec4(0u, 0u, kDead, 0u));
  if (!valid && exists(corners) && args.pool.count_invalid != 0u) atomicAdd(status[draw_word(kDrawInvalid)], 1u);
  count_primitive(d, kDrawAssembled, exists(corners));
  count_primitive(d, kDrawRasterized, visible);
}

void main() {
  load_arguments();
  EACH_ITEM(set_up);
}
