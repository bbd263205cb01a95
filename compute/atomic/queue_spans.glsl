// Queues the spans of a slot's records, unless it is small. Nothing is written past capacity.

layout(std430, binding = BUFFER_SCRATCH) writeonly buffer Spans { StoredRow span_rows[]; };

void queue_spans(uint index) {
  uint slot = args.chunk.first_slot + index, record = slot;
  if (index >= args.chunk.slots) return;
  DO {
    uvec4 links = record_row(record, kRecordLinks);
    Shape shape = load_shape(record, links);
    Grid grid = cell_grid(bounds(shape));
    bool small = record == slot && is_small(links, slot_grid(links, shape));
    if (links.z != kDead && grid.cells > 0 && !small) {
      uint spans = uint(grid.cells + span_cells() - 1) >> lowest_bit(uint(span_cells()));
      uint first = reserve(work.status + kStatusQueue, spans, cells_are_quads() ? 1u : uint(kSpanLanes), args.spans.capacity);
      uint i = 0u;
      DO {
        if (first + i < args.spans.capacity) span_rows[args.spans.first / 4u + first + i] = stored_row(uvec4(record, slot, i * uint(span_cells()), 0u));
      } WHILE(++i < spans && first + i < args.spans.capacity);
    }
    record = small ? 0u : links.w;
  } WHILE(record != 0u);
}
