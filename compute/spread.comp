// Spread: queue the spans of each triangle that is too large for one invocation.
//
// Reads     records
// Writes    spans: the record, its slot, and the first cell
// Overflow  Writes nothing past capacity, and the host splits the chunk or the screen.
#include "common.glsl"
#include "coverage.glsl"
#include "spans.glsl"

layout(local_size_x = kGeometryLanes) in;
layout(std430, binding = BUFFER_SCRATCH) writeonly buffer Spans { uvec4 span_rows[]; };

void main() {
  p = dispatch;
  if (gl_GlobalInvocationID.x >= p.count) return;
  uint slot = p.first + gl_GlobalInvocationID.x;
  uint record = slot;
  DO {
    uvec4 links = record_row(record, kRecordLinks);
    Grid grid = cell_grid(load_shape(record, links));
    if (links.z != kDead && grid.cells > 0 && (record != slot || !is_small(links, grid))) {
      uint spans = uint(grid.cells + span_cells() - 1) / uint(span_cells());
      uint first = reserve(p.status + kStatusQueue, spans, cells_are_quads() ? 1u : uint(kSpanLanes), p.capacity);
      uint i = 0u;
      DO {
        if (first + i < p.capacity) span_rows[p.queue / 4u + first + i] = uvec4(record, slot, i * uint(span_cells()), 0u);
      } WHILE(++i < spans && first + i < p.capacity);
    }
    record = links.w;
  } WHILE(record != 0u);
  report_if_cut_short();
}
