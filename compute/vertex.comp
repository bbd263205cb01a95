// Vertex: run one program's vertex stage for every slice of the batch that uses it.
//
// Reads     granules, slices, uniforms, meshes
// Writes    vertices: the clip position, then the varyings
#include "common.glsl"

layout(local_size_x = kGeometryLanes) in;
layout(std430, binding = BUFFER_VERTICES) restrict writeonly buffer Vertices { vec4 vertices[]; };

uint slice, uniform_row, vertex_id;

vec4 fetch_uniform(int vector) { return uintBitsToFloat(table(uniform_row + uint(vector))); }

vec4 fetch_attribute(int slot) {
  uint stream = table(slice + kSliceAttributes + uint(slot / 4))[slot % 4];
  uint row = stream >= kConstantAttribute ? stream - kConstantAttribute : stream + vertex_id;
  return uintBitsToFloat(imageLoad(meshes, int(row)));
}

#include "program"

void main() {
  p = dispatch;
  uint index = gl_GlobalInvocationID.x / kGranule;
  if (index >= p.count) return;
  uvec4 granule = table(p.first + index);
  uint item = granule.y + gl_GlobalInvocationID.x % kGranule;
  if (item >= granule.z) return;

  slice = granule.x;
  uvec4 triangles = table(slice + kSliceTriangles);
  uvec4 outputs = table(slice + kSliceVertices);
  uint triangle = item / 3u;
  uvec4 corners = imageLoad(meshes, int(triangles.y + (triangles.w != 0u ? triangle : 0u)));
  vertex_id = triangles.w != 0u ? corners[item - triangle * 3u] : outputs.z + item;
  uniform_row = draw_row(triangles.z, kDrawExtras).z;
  load_uniforms();
  run_vertex(int(vertex_id));

  uint row = outputs.x + item * outputs.y;
  vertices[row] = out_position;
#define STORE_VARYING(v) vertices[row + 1u + v] = out_varyings[v];
  EACH_VARYING(STORE_VARYING)
  if (out_runaway != 0u) status[triangles.z * kDrawWords + kDrawRunaway] = out_runaway;
}
