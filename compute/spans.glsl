// How the atomic path shares out triangles: a small one goes to one invocation, and any other is
// cut into spans of cells, each for one work group. A cell is an aligned quad where fragments are
// shaded, and else 4x4 pixels.

const int kSpanLanes = QUADS_X * QUADS_Y;
const int kSpanCells = kSpanLanes * int(kCellsPerLane);

bool cells_are_quads() { return (p.flags & kFlagAligned) != 0u; }

Grid cell_grid(Shape shape) { return grid_over(bounds(shape), ivec2(cells_are_quads() ? 2 : 4), cells_are_quads()); }

// A triangle that was clipped into several pieces is never small.
bool is_small(uvec4 links, Grid grid) {
  return links.w == 0u && grid.cells <= int(cells_are_quads() ? kSmallQuads : kSmallQuads / 4u);
}
