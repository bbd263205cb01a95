// Walks the tiles that a record may touch, row by row. Each row is cut to the part between the
// triangle's edges, so a long thin one costs its length and not the area of its bounds.
//
// `args.lanes` invocations share a triangle, and take its rows in turn.

Shape shape;
ivec4 box;  // The shape's bounds.
vec3 slopes;
ivec2 tile;  // The tile at hand.
int row_end;  // The last pixel of its row that the shape may reach.

// Rounding and samples move an edge by less than the pixel that is added on every side.
void start_row() {
  vec3 x = vec3(shape.x) / 256.0, y = vec3(shape.y) / 256.0;
  ivec3 rise = shape.y.yzx - shape.y;
  vec3 below = x + slopes * (float(tile.y - 1) - y), above = x + slopes * (float(tile.y + kTileSize.y) - y);
  vec3 left = mix(vec3(box.x), min(below, above) - 1.0, greaterThan(rise, ivec3(0)));
  vec3 right = mix(vec3(box.z), max(below, above) + 1.0, lessThan(rise, ivec3(0)));
  tile.x = int(clamp(max(left.x, max(left.y, left.z)), float(box.x), float(box.z))) & -kTileSize.x;
  row_end = int(clamp(min(right.x, min(right.y, right.z)), float(box.x), float(box.z)));
}

void start_tiles(uint record, uvec4 links) {
  shape = load_shape(record, links);
  box = bounds(shape);
  if (links.z == kDead || box.x > box.z || box.y > box.w) box.w = -1;
  slopes = vec3(shape.x.yzx - shape.x) / vec3(shape.y.yzx - shape.y);
  tile.y = (box.y & -kTileSize.y) + int(gl_LocalInvocationID.x & args.lanes - 1u) * kTileSize.y;
  start_row();
}

bool has_tile() { return tile.y <= box.w; }

void next_tile() {
  tile.x += kTileSize.x;
  if (tile.x <= row_end) return;
  tile.y += int(args.lanes) * kTileSize.y;
  start_row();
}

// The record's least or greatest depth in a box of pixels. Rounding keeps order, so it is at a corner.
uint extreme_depth(vec4 plane, ivec4 part, bool greatest) {
  return depth_at(plane, mix(part.xy, part.zw, notEqual(lessThan(plane.yz, vec2(0.0)), bvec2(greatest))));
}

// The part of a box that is in the tile at hand.
ivec4 within_tile(ivec4 whole) { return ivec4(max(whole.xy, tile), min(whole.zw, tile + kTileSize - 1)); }
