// Setup: assemble triangles, cull them, and write a record for each one that needs no clipping.
//
// Reads     granules, slices, meshes, vertices
// Writes    records, the clip queue, each draw's count of invalid triangles
// Order     A triangle's slot is fixed by the host, so no thread decides it.
// Overflow  None: the queue has room for every slot.
#include "common.glsl"
#include "record.glsl"

layout(local_size_x = kGeometryLanes) in;

bool is_finite(vec4 v) { return all(lessThan(floatBitsToUint(v) & 0x7fffffffu, uvec4(0x7f800000u))); }

void main() {
  p = dispatch;
  uint index = gl_GlobalInvocationID.x / kGranule;
  if (index >= p.count) return;
  uvec4 granule = table(p.first + index);
  uint item = granule.y + gl_GlobalInvocationID.x % kGranule;
  if (item >= granule.z) return;

  uvec4 triangles = table(granule.x + kSliceTriangles);
  uvec4 outputs = table(granule.x + kSliceVertices);
  uvec3 indexed = imageLoad(meshes, int(triangles.y + item)).xyz - outputs.z;
  uvec3 rows = outputs.x + (triangles.w != 0u ? item * 3u + uvec3(0, 1, 2) : indexed) * outputs.y;
  vec4 a = vertex_row(rows.x), b = vertex_row(rows.y), c = vertex_row(rows.z);
  uint slot = triangles.x + item;
  DrawSetup d = load_draw_setup(triangles.z);

  bool valid = is_finite(a) && is_finite(b) && is_finite(c);
  uvec3 codes = uvec3(outcode(d, a), outcode(d, b), outcode(d, c));
  bool inside = (codes.x | codes.y | codes.z) == 0u;
  bool crossing = valid && !inside && (codes.x & codes.y & codes.z) == 0u;
  Record record;
  bool visible = make_record(d, to_window(d, a, false), to_window(d, b, false),
                             to_window(d, c, false), 0u, record) && inside && valid;

  if (!visible) record.links.z = kDead;
  store_links(slot, record.links);
  if (visible) store_shape(slot, record);
  if (visible || crossing) records[slot * kRecordRows + kRecordShading] = uvec4(rows, d.draw);
  if (crossing) scratch[p.queue + reserve(p.status + kStatusQueue, 1u, kClipLanes, kMaxSlots)] = slot;
  if (!valid) atomicAdd(status[d.draw * kDrawWords + kDrawInvalid], 1u);
}
