// Which pixels a record covers, and at what depth. Coverage is exact, in integers.

struct Shape {
  ivec3 x, y;  // The corners, clockwise, in 1/256 pixel, with pixel centres on whole pixels.
};

Shape load_shape(uint record, uvec4 links) {
  ivec4 corners = ivec4(record_row(record, kRecordCorners));
  return Shape(ivec3(corners.xz, links.x), ivec3(corners.yw, links.y));
}

// The first and last pixel that the shape may cover within the dispatch's rectangle.
ivec4 bounds(Shape s) {
  ivec2 low = (ivec2(min(s.x.x, min(s.x.y, s.x.z)), min(s.y.x, min(s.y.y, s.y.z))) + 255 - kSampleReach) >> 8;
  ivec2 high = (ivec2(max(s.x.x, max(s.x.y, s.x.z)), max(s.y.x, max(s.y.y, s.y.z))) + kSampleReach) >> 8;
  return ivec4(max(low, ivec2(args.chunk.x0, args.chunk.y0)), min(high, ivec2(args.chunk.x1, args.chunk.y1) - 1));
}

// The three edge functions around one pixel. A pixel is inside where none is negative.
struct Edges {
  ivec3 value, step_x, step_y;
};

// The part of the edge functions that comes from the corners' places within their pixels, in 1/256.
// Left and bottom edges own the samples on them; the others are moved in by one unit.
ivec3 edge_fractions(Shape s) {
  ivec3 dx = s.x.yzx - s.x, dy = s.y.yzx - s.y;
  ivec3 bias = (dy * 2 + (dx >> 31 & 1) - 1) >> 31;
  return dx * (s.y & 255) - dy * (s.x & 255) + bias;
}

// Returns the edge functions at `pixel`, which `covers` can step up to 64 pixels from there. The
// true value needs 38 bits, so integers give its low 32 and a float estimate says whether that is
// all of it. If not, the edge is so far away that only the sign matters.
Edges edges_at(Shape s, ivec2 pixel) {
  ivec3 dx = s.x.yzx - s.x, dy = s.y.yzx - s.y;
  ivec3 px = pixel.x - (s.x >> 8), py = pixel.y - (s.y >> 8);
  ivec3 low_bits = dy * px - dx * py + (edge_fractions(s) >> 8);
  vec3 estimate = vec3(dy) * vec3(px) - vec3(dx) * vec3(py);
  const float kFar = float(1 << 30);
  return Edges(mix(ivec3(clamp(estimate, -kFar, kFar)), low_bits, lessThan(abs(estimate), vec3(kFar))),
               dy, -dx);
}

bool covers(Edges e, ivec2 offset) {
  ivec3 value = e.value + e.step_x * offset.x + e.step_y * offset.y;
  // The sign bit is set if any of the three is negative.
  return (value.x | value.y | value.z) >= 0;
}

// Moves the edge functions from a pixel's centre to its sample `s`, exactly. Only what is left of
// the fractions below a whole unit is carried along, so nothing overflows.
Edges at_sample(Edges e, ivec3 fractions, int s) {
  ivec2 offset = kSamplePositions[s] - int(kSampleGrid) / 2;
  e.value += ((fractions & 255) >> 4) + e.step_x * offset.x + e.step_y * offset.y >> 4;
  return e;
}

// Whether any pixel of a cell that starts at the edges' pixel may be inside. Each edge is tested at
// the corner of the cell where its function is greatest.
bool may_touch(Edges e, ivec2 size) {
  if (SAMPLES > 1) e.value += (abs(e.step_x) + abs(e.step_y) >> 1) + 2;  // Half a pixel further.
  return covers(Edges(e.value, max(e.step_x, 0), max(e.step_y, 0)), size - 1);
}

// Clamps a depth, and rounds it to the 24 bits that are stored.
uint quantize_depth(float depth) {
  precise float scaled = (depth > 0.0 ? min(depth, 1.0) : 0.0) * 16777215.0;  // NaN becomes 0.
  return uint(int(roundEven(scaled)));
}

vec4 load_depth_plane(uint record) { return uintBitsToFloat(record_row(record, kRecordDepth)); }

uint depth_at(vec4 plane, vec2 place) {
  precise float depth = fused(plane.z, place.y, fused(plane.y, place.x, plane.x)) + plane.w;
  return quantize_depth(depth);
}

uint depth_at(vec4 plane, ivec2 pixel) { return depth_at(plane, vec2(pixel)); }

uint depth_at_sample(vec4 plane, ivec2 pixel, int s) {
  precise vec2 place = vec2(pixel) + place_of_sample(s);
  return depth_at(plane, place);
}
