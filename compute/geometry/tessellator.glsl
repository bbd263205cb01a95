// The points and triangles of a patch, where Direct3D 11 has them and in its 16.16 arithmetic.
// Each is computed from its number, so that it needs no other invocation and no table.
//
// A patch is a set of rings. Ring 0 is its outline, whose sides are cut by the outer factors. Each
// further ring is two segments shorter on every side. Triangles fill the gap between each ring and
// the next, side by side, and then whatever the last ring encloses.
//
// QUAD_DOMAIN   0 for a triangle.
// PARTITIONING  0 integer, 1 fractional odd, 2 fractional even.

const int kWhole = 1 << 16, kSides = 3 + QUAD_DOMAIN;

// A cut is how a side is divided: twice the segments in one half of it, in 16.16, plus 1 if the two
// halves share a middle segment.
struct Pattern {
  uvec4 outer;
  uvec2 inner;  // Along u and v; the same twice for a triangle.
};

// The number of segments in a whole side: each half rounded up, less any that they share.
#define SEGMENTS(cuts) (((cuts) / 2u + 0xffffu >> 16) * 2u - ((cuts) & 1u))

uvec4 cuts_for(uvec4 factors) {
  uvec4 odd = PARTITIONING == 0 ? factors >> 16 & 1u : uvec4(PARTITIONING == 1);
  return ((factors + 1u) / 2u + odd * 0x8000u) * 2u + odd;
}

// By the bits, since a compiler may assume that there is no NaN.
bvec4 is_positive(vec4 v) { return lessThan(floatBitsToUint(v) - 1u, uvec4(0x7f800000u)); }

// Clamps tessellation factors to the partitioning's range, and converts them to 16.16.
uvec4 to_fixed_point(vec4 factors) {
  const float kLeast = PARTITIONING == 2 ? 2.0 : 1.0, kMost = PARTITIONING == 1 ? 63.0 : 64.0;
  vec4 held = clamp(mix(vec4(0.0), factors, is_positive(factors)), kLeast, kMost);
  return uvec4(roundEven((PARTITIONING == 0 ? ceil(held) : held) * float(kWhole)));
}

bool is_culled(vec4 edges) { return !all(is_positive(QUAD_DOMAIN != 0 ? edges : edges.xyzz)); }

Pattern pattern_for(vec4 edges, vec2 inside) {
  uvec4 outer = to_fixed_point(QUAD_DOMAIN != 0 ? edges : edges.xyzz);
  uvec4 inner = to_fixed_point(QUAD_DOMAIN != 0 ? inside.xyxy : inside.xxxx);
  // A patch that is cut at all has a second ring.
  if ((outer | inner) != uvec4(kWhole)) inner = max(inner, uint(PARTITIONING == 0 ? 2 * kWhole : kWhole + 1));
  return Pattern(cuts_for(outer), cuts_for(inner).xy);
}

// The length of one of this many equal segments, in 16.16.
uint share_of(int segments) { return uint(float(kWhole) / float(segments) + 0.5); }

// Where a side's point lies along the side, in 16.16. As a fractional factor rises, each half of
// the side grows one new segment from nothing, so the place is a blend of those with and without
// it. New segments appear in the order in which a ruler's marks get shorter.
int place_along(uint cut, int point) {
  int segments = int(SEGMENTS(cut)), odd = int(cut & 1u), full_length = int(cut >> 17);
  int from_end = min(point, segments - point);
  int marks = full_length - odd;
  int newest = marks == 0 ? 0 : (marks - (1 << findMSB(marks))) * 2 + 1;
  uint growth = cut >> 1 & 0xffffu;
  uint before = uint(from_end - int(growth != 0u && from_end > newest)) * share_of(2 * full_length - odd);
  uint after = uint(from_end) * share_of(segments);
  int place = int((before * (uint(kWhole) - growth) + after * growth + 0x8000u) >> 16);
  return 2 * point == segments ? kWhole / 2 : from_end == point ? place : kWhole - place;
}

ivec4 outer_sides(Pattern pattern) { return ivec4(SEGMENTS(pattern.outer)) * ivec4(1, 1, 1, QUAD_DOMAIN); }
ivec2 inner_segments(Pattern pattern) { return ivec2(SEGMENTS(pattern.inner)); }

// The segments of each side of a ring after the first. A quad's first side runs along v.
ivec4 ring_sides(ivec2 inner, int ring) { return (inner.yxyx - 2 * ring) * ivec4(1, 1, 1, QUAD_DOMAIN); }

int sum(ivec4 v) { return v.x + v.y + v.z + v.w; }
int pick(ivec4 v, int side) { return side < 2 ? (side == 0 ? v.x : v.y) : (side == 2 ? v.z : v.w); }
int before(ivec4 v, int side) { return sum(v * ivec4(lessThan(ivec4(0, 1, 2, 3), ivec4(side)))); }
// Which side an item of a ring is on, given how many each side has.
int side_of(ivec4 v, int item) { return min(int(item >= v.x) + int(item >= v.x + v.y) + int(item >= v.x + v.y + v.z), kSides - 1); }

// The number of triangles inside a ring after the first.
int triangles_within(ivec2 inner, int ring) {
  ivec2 sides = inner - 2 * ring;
  return QUAD_DOMAIN != 0 ? 2 * sides.x * sides.y : 3 * sides.x * sides.x / 2;
}

// For a triangular patch: the number of points on rings 1 to `ring` - 1.
int points_before(int segments, int ring) { return 3 * (ring - 1) * (segments - ring); }

int points_in(Pattern pattern) {
  ivec2 inner = inner_segments(pattern);
  int within = QUAD_DOMAIN != 0 ? (inner.x - 1) * (inner.y - 1)
                                : points_before(inner.x, (inner.x + 1) / 2) + 1 - inner.x % 2;
  return sum(outer_sides(pattern)) + within;
}

int triangles_in(Pattern pattern) {
  ivec2 inner = inner_segments(pattern);
  if (inner.x == 1) return kSides - 2;
  return sum(outer_sides(pattern) + ring_sides(inner, 1)) + triangles_within(inner, 1);
}

// A binary search without a loop. SEARCH declares `value`, and makes it the greatest number up to
// `most`, which is below 32, for which the expression `holds` is true. It must be true of 0.
#define TRY_BIT(value, bit, most, holds) value += bit; value -= value <= (most) && (holds) ? 0 : bit
#define SEARCH(value, most, holds) \
  int value = 0; \
  TRY_BIT(value, 16, most, holds); TRY_BIT(value, 8, most, holds); TRY_BIT(value, 4, most, holds); \
  TRY_BIT(value, 2, most, holds); TRY_BIT(value, 1, most, holds)

// Points are numbered around the outline, and then around each ring of a triangle, or row by row in
// a quad. The result is u and v.
ivec2 place_of_point(Pattern pattern, int point) {
  ivec2 inner = inner_segments(pattern);
  ivec4 sides = outer_sides(pattern);
  int inward = point - sum(sides);
#if QUAD_DOMAIN
  int side = side_of(sides, point), steps = point - before(sides, side);
  int row = int((float(inward) + 0.5) / float(max(inner.x - 1, 1)));
  uint cut = inward < 0 ? uint(pick(ivec4(pattern.outer), side)) : pattern.inner.x;
  if (side % 3 == 0) steps = pick(sides, side) - steps;
  int along = place_along(cut, inward < 0 ? steps : inward - row * (inner.x - 1) + 1);
  if (inward >= 0) return ivec2(along, place_along(pattern.inner.y, row + 1));
  return side % 2 == 0 ? ivec2(side / 2 * kWhole, along) : ivec2(along, side / 2 * kWhole);
#else
  const int kThird = 0x5555;
  SEARCH(deeper, inner.x / 2 - 1, points_before(inner.x, deeper + 1) <= inward);
  int ring = inward < 0 ? 0 : deeper + 1;
  if (inward >= 0) {
    sides = ring_sides(inner, ring);
    point = inward - points_before(inner.x, ring);
  }
  int side = side_of(sides, point), steps = point - before(sides, side);
  uint cut = inward < 0 ? uint(pick(ivec4(pattern.outer), side)) : pattern.inner.x;
  int inset = int((uint(place_along(pattern.inner.x, ring)) * uint(2 * kThird) + 0x8000u) >> 16);
  int along = place_along(cut, ring + (side == 1 ? steps : pick(sides, side) - steps)) - (inset + 1) / 2;
  if (sides.x == 0) return ivec2(kThird);
  return side == 0 ? ivec2(inset, along) : ivec2(along, side == 1 ? inset : kWhole - along - inset);
#endif
}

// The number of the point that lies some steps along a side of a ring.
int point_at(Pattern pattern, int ring, int side, int steps) {
  ivec2 inner = inner_segments(pattern);
  ivec4 sides = ring == 0 ? outer_sides(pattern) : ring_sides(inner, ring);
  int around = before(sides, side) + steps;
  if (around == sum(sides)) around = 0;
#if QUAD_DOMAIN
  ivec2 place = ring - 1 + ivec2(pick(ivec4(0, steps, sides.y, sides.y - steps), side),
                                 pick(ivec4(sides.x - steps, 0, steps, sides.x), side));
  int inward = place.y * (inner.x - 1) + place.x;
#else
  int inward = points_before(inner.x, ring) + around;
#endif
  return ring == 0 ? around : sum(outer_sides(pattern)) + inward;
}

// A triangle between two rows of points, as its corners' steps along them. A step on the inner row
// has kInner added.
const int kInner = 256;
ivec3 on_outer_edge(int outer, int inner) { return ivec3(outer, outer + 1, kInner + inner); }
ivec3 on_inner_edge(int outer, int inner) { return ivec3(kInner + inner, outer, kInner + inner + 1); }

// One of the two triangles of a cell. Its diagonal leaves the first outer point, or the first inner.
ivec3 half_of_cell(int outer, int inner, bool second, bool from_outer) {
  if (from_outer) return second ? on_outer_edge(outer, inner + 1) : on_inner_edge(outer, inner).yzx;
  return second ? on_inner_edge(outer + 1, inner) : on_outer_edge(outer, inner).zxy;
}

// Bit 0, and each bit at a multiple of a power of two.
uint every(int spacing) {
  uint bits = spacing <= 16 ? 0x10001u : 1u;
  bits |= spacing <= 8 ? bits << 8 : 0u;
  bits |= spacing <= 4 ? bits << 4 : 0u;
  bits |= spacing <= 2 ? bits << 2 : 0u;
  return spacing <= 1 ? ~0u : bits;
}

// Of the 32 segments that half a side can have, those that exist when it has `count`.
uint grown_segments(int count) {
  int level = findMSB(max(count, 1)), spacing = 32 >> level;
  uint reached = (1u << (count - (1 << level)) * spacing) - 1u;
  return count == 0 ? 0u : every(spacing) | every(max(spacing / 2, 1)) & reached;
}

// Returns a triangle between the outline and the second ring, whose sides may be cut quite
// differently. Each half of a side is walked in the order of the 32 segments that it can have, with
// an inner segment before the outer one of the same number.
ivec3 stitch_outline(int outer_segments, int inner_segments, int triangle) {
  uint outer_bits = grown_segments(outer_segments / 2), inner_bits = grown_segments(inner_segments / 2 + 1) & ~1u;
  int in_half = outer_segments / 2 + inner_segments / 2, from_end = outer_segments + inner_segments - 1 - triangle;
  int walked = min(triangle, from_end);
#define BELOW(bits) bitCount(bits & (1u << segment) - 1u)
  SEARCH(segment, 31, BELOW(outer_bits) + BELOW(inner_bits) <= walked);
  int outer = BELOW(outer_bits), inner = walked - outer;
  bool inward = inner == BELOW(inner_bits) && (inner_bits >> segment & 1u) != 0u;
  if (triangle < in_half) return inward ? on_inner_edge(outer, inner) : on_outer_edge(outer, inner);
  if (from_end < in_half) {
    return inward ? on_inner_edge(outer_segments - outer, inner_segments - inner - 1)
                  : on_outer_edge(outer_segments - outer - 1, inner_segments - inner);
  }
  bool odd_inside = inner_segments % 2 != 0;
  if (triangle == in_half && odd_inside) return on_inner_edge(outer_segments / 2, inner_segments / 2);
  return on_outer_edge(outer_segments / 2, (inner_segments + 1) / 2).zxy;
}

// Between two inner rings: a row of cells, mirrored about its middle, with a triangle at each end.
ivec3 stitch_rings(int inner_segments, int triangle) {
  if (triangle == 0) return on_outer_edge(0, 0);
  int cell = (triangle - 1) / 2;
  if (cell == inner_segments) return on_outer_edge(cell + 1, cell);
  return half_of_cell(cell + 1, cell, triangle % 2 == 0, 2 * cell < inner_segments);
}

// What the last ring encloses: one triangle, or one row of a quad's cells.
ivec3 fill_centre(Pattern pattern, int ring, int triangle) {
#if QUAD_DOMAIN
  if (ring == 0) return triangle == 0 ? ivec3(1, 2, 0) : ivec3(2, 3, 0);
  ivec2 cells = inner_segments(pattern) - 2 * ring;
  bool wide = cells.x > cells.y, upright_odd = !wide && cells.y % 2 != 0, second = triangle % 2 != 0;
  int cell = triangle / 2;
  ivec3 steps = half_of_cell(cell, cell, second, upright_odd && 2 * cell + 1 == cells.y);
  if (upright_odd && !second && 2 * cell + 1 != cells.y) steps = steps.yzx;
  ivec3 along = steps % kInner, across = steps / kInner;
  ivec3 u = wide ? along : across, v = wide ? across : cells.y - along;
  return sum(outer_sides(pattern)) + (v + ring - 1) * (cells.x + 2 * ring - 1) + u + ring - 1;
#else
  return point_at(pattern, ring, 0, 0) + ivec3(0, 1, 2);
#endif
}

// Clockwise, as Direct3D sees the domain.
ivec3 points_of_triangle(Pattern pattern, int triangle) {
  ivec2 inner = inner_segments(pattern);
  int left = triangles_in(pattern) - triangle, last = min(inner.x, inner.y) / 2;
  SEARCH(ring, min(last, 31), triangles_within(inner, ring) >= left);
  if (ring > 0) triangle = triangles_within(inner, ring) - left;
  ivec4 outer_rows = ring == 0 ? outer_sides(pattern) : ring_sides(inner, ring), inner_rows = ring_sides(inner, ring + 1);
  int side = side_of(outer_rows + inner_rows, triangle), along = triangle - before(outer_rows + inner_rows, side);
  ivec3 steps = ring == 0 ? stitch_outline(pick(outer_rows, side), pick(inner_rows, side), along)
                          : stitch_rings(pick(inner_rows, side), along);
#define POINT(step) point_at(pattern, ring + step / kInner, side, step % kInner)
  return ring == last ? fill_centre(pattern, ring, triangle) : ivec3(POINT(steps.x), POINT(steps.y), POINT(steps.z));
}
