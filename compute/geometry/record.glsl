// Turns a triangle in window coordinates into a record. docs/pipeline.md gives the arithmetic:
// the order of these operations is what makes depth match llvmpipe in every bit.

layout(std430, binding = BUFFER_RECORDS) restrict writeonly buffer Records { StoredRow records[]; };

// The state that setting up a draw's primitives needs.
struct DrawSetup {
  uint draw;
  uint raster;
  vec4 viewport;  // Half the size, and the centre.
  vec2 offset;  // The depth offset's factor, and its constant part.
};

DrawSetup load_draw_setup(uint draw) {
  return DrawSetup(draw, draw_row(draw, kDrawState).x, uintBitsToFloat(draw_row(draw, kDrawViewport)),
                   uintBitsToFloat(draw_row(draw, kDrawExtras).xy));
}

bool is_finite(vec4 v) { return all(lessThan(floatBitsToUint(v) & 0x7fffffffu, uvec4(0x7f800000u))); }

// Adds a primitive to one of its draw's counts.
void count_primitive(DrawSetup d, uint word, bool happened) {
  if (happened && args.pool.count_primitives != 0u) atomicAdd(status[d.draw * kDrawWords + word], 1u);
}

// One bit for each plane that the position is outside: +x, -x, +y, -y, near, far.
uint outcode(DrawSetup d, vec4 v) {
  uint code = (v.x > v.w ? 1u : 0u) | (v.x < -v.w ? 2u : 0u) | (v.y > v.w ? 4u : 0u) |
              (v.y < -v.w ? 8u : 0u) | (v.z < -v.w ? 16u : 0u) | (v.z > v.w ? 32u : 0u);
  return (d.raster & kDepthClamp) != 0u ? code & 15u : code;
}

// The viewport transform. As on llvmpipe, it is fused only for a vertex straight from the vertex
// stage.
vec3 to_window(DrawSetup d, vec4 clip, bool made_by_clipping) {
  precise vec3 ndc = clip.xyz * divide(1.0, clip.w);
  vec3 scale = vec3(d.viewport.xy, 0.5), centre = vec3(d.viewport.zw, 0.5);
  precise vec3 unfused = ndc * scale + centre;
  if (made_by_clipping || (d.raster & kAmplified) != 0u) return unfused;
  return vec3(fused(ndc.x, scale.x, centre.x), fused(ndc.y, scale.y, centre.y),
              fused(ndc.z, scale.z, centre.z));
}

struct Record {
  uvec4 corners, links;
  vec4 depth;
};

// Where a depth plane has its origin, in window coordinates.
const float kPlaneOrigin = SAMPLES > 1 ? 0.0 : 0.5;

vec2 finely(vec2 window) {
  precise vec2 fine = (window - kPlaneOrigin) * 256.0;
  return fine;
}
// Rounds a place in the window to 1/256 pixel, with pixel centres on whole pixels.
ivec2 snap(vec2 window) { return ivec2(roundEven(finely(window))) - (SAMPLES > 1 ? 128 : 0); }

// Whether a box of snapped places may hold a sample.
bool may_hold_sample(ivec2 low, ivec2 high) {
  return SAMPLES > 1 || all(lessThanEqual((low + 255) >> 8, high >> 8));
}

// Returns a record's depth row: depth at pixel (0, 0), its steps in x and y, and the depth offset.
vec4 depth_plane(DrawSetup d, vec3 a, vec3 b, vec3 c) {
  precise vec3 ab = a - b, ca = c - a;
  precise float area = ab.x * ca.y - ab.y * ca.x;
  float scale = divide(1.0, area);
  precise float step_x = ab.z * (ca.y * scale) - ca.z * (ab.y * scale);
  precise float step_y = ca.z * (ab.x * scale) - ab.z * (ca.x * scale);
  precise float origin = a.z - (step_x * (a.x - kPlaneOrigin) + step_y * (a.y - kPlaneOrigin));
  precise vec2 slope = abs((ca.zx * ab.yz - ca.yz * ab.zx) * scale);
  precise float offset = d.offset.y + max(slope.x, slope.y) * d.offset.x;
  if (area == 0.0) return vec4(1.0, 0.0, 0.0, 0.0);  // Only snapping gave it pixels. It has no plane.
  return vec4(origin, step_x, step_y, d.offset == vec2(0.0) ? 0.0 : offset);
}

// Returns false when the triangle is culled, or its bounds hold no pixel centre.
bool make_record(DrawSetup d, vec3 a, vec3 b, vec3 c, uint piece, out Record record) {
  ivec2 ia = snap(a.xy), ib = snap(b.xy), ic = snap(c.xy);
  ivec2 upper, lower;  // Of two 64-bit products, whose difference is twice the area.
  imulExtended(ib - ia, (ic - ia).yx, upper, lower);
  bool has_area = upper.x != upper.y || lower.x != lower.y;
  bool clockwise = upper.x != upper.y ? upper.x < upper.y : uint(lower.x) < uint(lower.y);
  bool front = clockwise == ((d.raster & kFrontIsClockwise) != 0u);

  record.corners = uvec4(clockwise ? ivec4(ia, ib) : ivec4(ib, ia));
  record.links = uvec4(ic, d.draw << kOwnerDrawShift | piece << 1 | (front ? kOwnerFront : 0u), 0u);
  record.depth = depth_plane(d, clockwise ? a : b, clockwise ? b : a, c);

  // Only a vertex at the eye itself, with w = 0, can pass clipping and land out of range.
  bool in_range = all(lessThan(abs(finely(a.xy)) + abs(finely(b.xy)) + abs(finely(c.xy)), vec2(1 << 26)));
  return in_range && has_area && may_hold_sample(min(ia, min(ib, ic)), max(ia, max(ib, ic))) &&
         (d.raster & (front ? kCullFront : kCullBack)) == 0u;
}

// Takes a record from the pool, for a further piece of a primitive. Returns false if the pool is
// full.
bool take_piece(out uint index) {
  uint place = atomicAdd(status[work.status + kStatusNodes + kQueueCount], 1u);
  index = args.pool.first_piece + place;
  return place < args.pool.capacity;
}

void store_links(uint index, uvec4 links) { records[index * kRecordRows + kRecordLinks] = stored_row(links); }

void store_shape(uint index, Record record) {
  records[index * kRecordRows + kRecordCorners] = stored_row(record.corners);
  records[index * kRecordRows + kRecordDepth] = stored_row(floatBitsToUint(record.depth));
}
