// How the atomic path shares out triangles: a small one goes to one invocation, and any other is
// cut into spans of cells. Where fragments are shaded, a cell is an aligned quad, and a span is for a
// whole work group. Elsewhere a cell is 4x4 pixels, and a span is for one invocation: most such runs
// are of tiny triangles, and the others among them would leave a group idle.

const int kSpanLanes = QUADS_X * QUADS_Y;

bool cells_are_quads() { return args.spans.of_quads != 0u; }

int span_cells() { return cells_are_quads() ? kSpanLanes * int(kCellsPerLane) : int(kLoneSpanCells); }

Grid cell_grid(Shape shape) { return grid_over(bounds(shape), ivec2(cells_are_quads() ? 2 : 4), cells_are_quads()); }

// A triangle that was clipped into several pieces is never small.
bool is_small(uvec4 links, Grid grid) {
  return links.w == 0u && grid.cells <= int(cells_are_quads() ? kSmallQuads : kSmallQuads / 4u);
}
