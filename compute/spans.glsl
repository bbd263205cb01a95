// How the atomic path shares out triangles: a small one goes to one invocation, and any other is
// cut into spans of quads, each for one work group.

const int kSpanLanes = QUADS_X * QUADS_Y;
const int kSpanQuads = kSpanLanes * int(kQuadsPerLane);

Grid quad_grid(Shape shape) { return grid_over(bounds(shape), ivec2(2), (p.flags & kFlagAligned) != 0u); }

// A triangle that was clipped into several pieces is never small.
bool is_small(uvec4 slot_links, Grid grid) { return slot_links.w == 0u && grid.cells <= int(kSmallQuads); }
