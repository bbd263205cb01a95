// Domain: place each point of each patch, and run the domain stage on it.
//
// Reads     granules, slices, uniforms, patches
// Writes    vertices
#include "shared/common.glsl"
#include "geometry/slices.glsl"
#include "geometry/tessellator.glsl"
#include "geometry/patches.glsl"

vec4 fetch_constant(int vector) { return vertex_row(patch_row + kPatchConstants + uint(vector)); }
vec4 fetch_input(int corner, int vector) { return fetch_constant(CONSTANTS + corner * CONTROL_ROWS + vector); }

#include "geometry/shader_stage.glsl"

void shade_point(uint number) {
  if (!take_item(number) || !load_patch() || !start_work()) return;
  vec2 place = vec2(place_of_point(pattern, int(item))) * (1.0 / float(kWhole));
  start_stage();
  run_domain(vec3(place, QUAD_DOMAIN != 0 ? 0.0 : 1.0 - place.x - place.y), int(inputs.w + part));
  store_vertex(first_point + item * kVertexRows);
  finish_stage_call();
}

void main() {
  load_arguments();
  EACH_ITEM(shade_point);
}
