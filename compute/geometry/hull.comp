// Hull: run the hull stage for each patch, and decide how the patch is cut.
//
// Reads     granules, slices, uniforms, meshes, vertices
// Outputs   The first patch's row, the rows of each, the status word of the first one's size
// Writes    patches, their sizes
// Overflow  The host gives each patch the room that its size last asked for. Later stages pass over
//           a patch of another size, and the host plans the frame again.
#include "shared/common.glsl"
#include "geometry/slices.glsl"
#include "geometry/tessellator.glsl"

uvec4 corners;
vec4 fetch_input(int corner, int vector) { return vertex_row(corners[corner] + uint(vector)); }

#include "geometry/shader_stage.glsl"

// Runs the hull stage for one control point. Point 0 is made last, since its call leaves the
// patch's constants in `out_constants`.
void make_point(int point, uint row) {
  run_hull(point, int(inputs.w + item));
  store_vertex(row + kPatchConstants + CONSTANTS + uint(point) * kVertexRows);
  finish_stage_call();
}

void main() {
  load_arguments();
  if (!take_item(gl_GlobalInvocationID.x)) return;
  uvec4 outputs = table(slice + kSliceOutputs);
  uint row = outputs.x + item * outputs.y;
  if (!start_work()) {
    vertices[row + kPatchInner] = stored_row(uvec4(0u));  // Later stages take it for culled.
    return;
  }
  corners = corner_rows(item);
  start_stage();
  for (int point = CONTROL_POINTS - 1; point > 0; --point) make_point(point, row);
  make_point(0, row);
  for (int i = 0; i < CONSTANTS; ++i) vertices[row + kPatchConstants + i] = stored_row(floatBitsToUint(out_constants[i]));

  Pattern pattern = pattern_for(out_constants[0], out_constants[1].xy);
  uint size = is_culled(out_constants[0]) ? 0u : uint(triangles_in(pattern) << kTrianglesShift | points_in(pattern));
  vertices[row + kPatchOuter] = stored_row(pattern.outer);
  vertices[row + kPatchInner] = stored_row(uvec4(pattern.inner, size, 0u));
  status[outputs.z + item] = size;
}
