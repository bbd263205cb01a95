// How the atomic path shares out triangles. A small triangle goes to one invocation. The bounds of
// any other are cut into a grid of cells, and a span is some consecutive cells of that grid.
//
// Where fragments are shaded, a cell is an aligned quad, and a whole work group shares a span.
// Where only depth is needed, a cell is 4x4 pixels, and one invocation takes a span: such runs are
// mostly of tiny triangles, and even their larger ones would leave most of a group idle.

const int kSpanLanes = QUADS_X * QUADS_Y;  // The work group size of the kernels that take spans.

bool cells_are_quads() { return args.spans.of_quads != 0u; }

int span_cells() { return cells_are_quads() ? kSpanLanes * int(kCellsPerLane) : int(kLoneSpanCells); }

Grid cell_grid(Shape shape) { return grid_over(bounds(shape), ivec2(cells_are_quads() ? 2 : 4), cells_are_quads()); }

// A triangle that was clipped into several pieces is never small.
bool is_small(uvec4 links, Grid grid) {
  return links.w == 0u && grid.cells <= int(cells_are_quads() ? kSmallQuads : kSmallQuads / 4u);
}
