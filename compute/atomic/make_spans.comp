// Make spans: queue the spans of each triangle that is too large for one invocation.
//
// Reads     records
// Writes    spans, each a row: the record, its slot, and the span's first cell
// Overflow  Writes nothing past capacity, and the host splits the chunk or the screen.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/coverage.glsl"
#include "atomic/spans.glsl"
#include "atomic/queue_spans.glsl"

void main() {
  load_arguments();
  EACH_ITEM(queue_spans);
  report_if_cut_short();
}
