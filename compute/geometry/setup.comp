// Setup: assemble triangles, cull them, and write a record for each one that needs no clipping.
//
// Reads     granules, slices, meshes, vertices
// Writes    records, the clip queue, each draw's counts of primitives
// Order     A triangle's slot is fixed by the host, so no thread decides it.
// Overflow  None: the queue has room for every slot.
#include "shared/common.glsl"
#include "geometry/slices.glsl"
#include "geometry/record.glsl"

void set_up(uint number) {
  if (!take_item(number)) return;
  uvec4 corners = corner_rows(item);
  uvec3 rows = exists(corners) ? corners.xyz : uvec3(0u);
  vec4 a = vertex_row(rows.x), b = vertex_row(rows.y), c = vertex_row(rows.z);
  uint slot = primitives.x + item;
  DrawSetup d = load_draw_setup(primitives.z);

  bool valid = is_finite(a) && is_finite(b) && is_finite(c) && exists(corners);
  uvec3 codes = uvec3(outcode(d, a), outcode(d, b), outcode(d, c));
  bool inside = (codes.x | codes.y | codes.z) == 0u;
  bool crossing = valid && !inside && (codes.x & codes.y & codes.z) == 0u;
  Record record;
  bool visible = make_record(d, to_window(d, a, false), to_window(d, b, false),
                             to_window(d, c, false), 0u, record) && inside && valid;

  // A triangle that needs clipping stays dead until clip.comp writes its pieces.
  if (!visible) record.links.z = kDead;
  store_links(slot, record.links);
  if (visible) store_shape(slot, record);
  if (visible || crossing) records[slot * kRecordRows + kRecordShading] = stored_row(uvec4(rows, d.draw));
  if (crossing) scratch[args.pool.clip_queue + reserve(work.status + kStatusQueue, 1u, kClipLanes, kMaxSlots)] = slot;
  if (!valid && exists(corners) && args.pool.count_invalid != 0u) atomicAdd(status[draw_word(kDrawInvalid)], 1u);
#if COUNT
  count_primitive(d, kDrawAssembled, exists(corners));
  count_primitive(d, kDrawRasterized, visible);
#endif
}

void main() {
  load_arguments();
  EACH_ITEM(set_up);
}
