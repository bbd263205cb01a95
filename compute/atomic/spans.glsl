// How the atomic path shares out triangles. A small triangle goes to one invocation. The bounds of
// any other are cut into a grid of cells, and a span is some consecutive cells of that grid.
//
// Where fragments are shaded, a cell is an aligned quad, and a whole work group shares a span.
// Where only depth is needed, a cell is 4x4 pixels, and one invocation takes a span: such runs are
// mostly of tiny triangles, and even their larger ones would leave most of a group idle.

const int kSpanLanes = QUADS_X * QUADS_Y;  // The work group size of the kernels that take spans.

bool cells_are_quads() { return args.spans.of_quads != 0u; }

int span_cells() { return cells_are_quads() ? kSpanLanes * int(kCellsPerLane) : int(kLoneSpanCells); }

Grid cell_grid(ivec4 box) { return grid_over(box, ivec2(cells_are_quads() ? 2 : 4), cells_are_quads()); }

// Where only depth is needed, LINES says that two linked records are the halves of a parallelogram.
// They have one depth plane, so a small one is taken whole.
bool is_pair(uvec4 links) { return LINES != 0 && !cells_are_quads() && links.w != 0u; }

Shape other_half(Shape s) { return Shape(ivec3(s.x.z, s.x.x + s.x.z - s.x.y, s.x.x), ivec3(s.y.z, s.y.x + s.y.z - s.y.y, s.y.x)); }

// The cells of a slot, if it is small. `links` and `shape` are of its first record.
Grid slot_grid(uvec4 links, Shape shape) {
  ivec4 box = bounds(shape), other = is_pair(links) ? bounds(other_half(shape)) : box;
  return cell_grid(ivec4(min(box.xy, other.xy), max(box.zw, other.zw)));
}

// A triangle that was clipped into several pieces is never small.
bool is_small(uvec4 links, Grid grid) {
  return (links.w == 0u || is_pair(links)) && grid.cells <= int(cells_are_quads() ? kSmallQuads : kSmallQuads / 4u);
}

// Past this area, a triangle's atomics cost more than the tile kernel does.
bool has_few_pixels(Shape s) {
  const float kMostPixels = 24.0;
  vec2 dx = vec2(s.x.yz - s.x.x) / 256.0, dy = vec2(s.y.yz - s.y.x) / 256.0;
  return abs(dx.x * dy.y - dx.y * dy.x) <= 2.0 * kMostPixels;
}
