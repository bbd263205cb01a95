// Hands an invocation its part of a triangle: all of a small one, or one span of a larger one.
#include "shared/coverage.glsl"
#include "atomic/spans.glsl"
#include "merge/merge.glsl"

// Image loads may miss this dispatch's own stores, so a kernel takes from this view only the bits
// that it never changes.
VIEW(IMAGE_DEPTH, r32ui) depth_view;

uint slot, record, owner;
Shape shape;
bool has_both_halves, slot_is_small;
Grid grid;
int cell, end;  // The invocation's next cell of the grid, and where its cells end.
State state;
vec4 plane;  // Of depth.

// `index` is that of a span, or of a slot in the chunk.
// With `group_shares`, the whole work group takes one span, and each invocation starts on a cell of
// its own. Returns false if there is nothing to do.
bool take_triangle(uint index, bool from_spans, bool group_shares) {
  uvec3 span = imageLoad(scratch_rows, int(args.spans.first / 4u + (from_spans ? index : 0u))).xyz;
  if (!from_spans) span = uvec3(uvec2(args.chunk.first_slot + index), 0u);
  record = span.x;
  slot = span.y;
  uvec4 links = record_row(record, kRecordLinks);
  owner = links.z;
  shape = load_shape(record, links);
  has_both_halves = !from_spans && is_pair(links);
  grid = from_spans ? cell_grid(bounds(shape)) : slot_grid(links, shape);
  cell = int(span.z + (group_shares ? gl_LocalInvocationIndex : 0u));
  end = min(grid.cells, int(span.z) + span_cells());
  slot_is_small = is_small(links, grid) && (MIXED == 0 || has_few_pixels(shape));
  return owner != kDead && cell < end && (from_spans || slot_is_small);
}

void load_state_and_depth() {
  state = load_state(owner);
  plane = load_depth_plane(record);
}
