// Geometry: run the geometry stage on each instance of each primitive.
//
// Reads     granules, slices, uniforms, meshes, vertices
// Outputs   The first vertex's row, the first primitive's row, the first instance
// Writes    vertices, primitives
// Order     Each invocation has room for the most that it may emit, so no thread decides a place.
// Overflow  A vertex past MAX_VERTICES is lost, as on hardware, and the draw is flagged.
#include "shared/common.glsl"
#include "geometry/slices.glsl"

uvec4 corners;
vec4 fetch_input(int corner, int vector) { return vertex_row(corners[corner] + uint(vector)); }

#include "geometry/shader_stage.glsl"

const uint kMostPrimitives = max(MAX_VERTICES - OUTPUT_CORNERS + 1, 1);
uint first_row, next_primitive, emitted, in_strip;

void emit_vertex() {
  uint row = first_row + emitted * kVertexRows;
  if (++emitted > MAX_VERTICES) return;
  store_vertex(row);
  if (++in_strip < OUTPUT_CORNERS) return;
  // Every other triangle of a strip is turned, so that all wind alike and the last vertex provokes.
  uvec2 back = OUTPUT_CORNERS < 3 ? uvec2(OUTPUT_CORNERS - 1, 0) : (in_strip & 1u) != 0u ? uvec2(2, 1) : uvec2(1, 2);
  vertices[next_primitive++] = stored_row(uvec4(row - back * kVertexRows, row, 0u));
}

void end_strip() { in_strip = 0u; }

void main() {
  load_arguments();
  if (!take_item(gl_GlobalInvocationID.x)) return;
  uvec4 outputs = table(slice + kSliceOutputs);
  uint primitive = (outputs.z + item) / INSTANCES, instance = outputs.z + item - primitive * INSTANCES;
  corners = corner_rows(primitive);
  first_row = outputs.x + item * (MAX_VERTICES * kVertexRows);
  next_primitive = outputs.y + item * kMostPrimitives;
  uint end = next_primitive + kMostPrimitives;
  emitted = in_strip = 0u;
  if (exists(corners) && start_work()) {
    start_stage();
    run_geometry(int(MADE != 0 ? corners.w : inputs.w + primitive), int(instance));
    finish_stage_call();
  }
  if (emitted > MAX_VERTICES) status[draw_word(kDrawEmittedTooMany)] = 1u;
  // Mark the primitives that the shader had room for and did not emit.
  DO {
    if (next_primitive < end) vertices[next_primitive].x = kDead;
  } WHILE(++next_primitive < end);
}
