// Make spans: queue the spans of each triangle that is too large for one invocation.
//
// Reads     records
// Writes    spans, each a row: the record, its slot, and the span's first cell
// Overflow  Writes nothing past capacity, and the host splits the chunk or the screen.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/coverage.glsl"
#include "atomic/spans.glsl"

layout(std430, binding = BUFFER_SCRATCH) writeonly buffer Spans { uvec4 span_rows[]; };

void main() {
  load_arguments();
  if (gl_GlobalInvocationID.x >= args.chunk.slots) return;
  uint slot = args.chunk.first_slot + gl_GlobalInvocationID.x;
  uint record = slot;
  DO {
    uvec4 links = record_row(record, kRecordLinks);
    Grid grid = cell_grid(load_shape(record, links));
    if (links.z != kDead && grid.cells > 0 && (record != slot || !is_small(links, grid))) {
      uint spans = uint(grid.cells + span_cells() - 1) / uint(span_cells());
      uint first = reserve(work.status + kStatusQueue, spans, cells_are_quads() ? 1u : uint(kSpanLanes), args.spans.capacity);
      uint i = 0u;
      DO {
        if (first + i < args.spans.capacity) span_rows[args.spans.first / 4u + first + i] = uvec4(record, slot, i * uint(span_cells()), 0u);
      } WHILE(++i < spans && first + i < args.spans.capacity);
    }
    record = links.w;
  } WHILE(record != 0u);
  report_if_cut_short();
}
