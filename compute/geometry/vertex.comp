// Vertex: run one program's vertex stage for every slice of the batch that uses it.
//
// Reads     granules, slices, uniforms, meshes
// Writes    vertices: the clip position, then the varyings
#include "shared/common.glsl"
#include "geometry/slices.glsl"

uint vertex_id;

vec4 fetch_attribute(int slot) {
  uint stream = table(slice + kSliceAttributes + uint(slot / 4))[slot % 4];
  uint row = stream >= kConstantAttribute ? stream - kConstantAttribute : stream + vertex_id;
  return uintBitsToFloat(imageLoad(meshes, int(row)));
}

#include "geometry/shader_stage.glsl"

void shade_vertex(uint number) {
  if (!take_item(number) || !start_work()) return;
  uint vertex = item;
#if INSTANCED
  uvec4 each = table(slice - 1u), values = table(draw_row(primitives.z, kDrawExtras).z - 1u);
  uint instance = item / each.y;
  vertex -= instance * each.y;
  instance_row = values.x + (each.x + instance) * values.y;
#endif
  // An unindexed slice shades each corner of each primitive; any other shades a range of vertices.
  uint primitive = vertex / CORNERS;
  uvec4 corners = imageLoad(meshes, int(primitives.y + (primitives.w != 0u ? primitive : 0u)));
  vertex_id = primitives.w != 0u ? corners[vertex - primitive * CORNERS] : inputs.z + vertex;
  start_stage();
  run_vertex(int(vertex_id));
  store_vertex(inputs.x + item * kVertexRows);
  finish_stage_call();
}

void main() {
  load_arguments();
  EACH_ITEM(shade_vertex);
}
