// What the kernels for the vertex, hull, domain and geometry stages share: the stage's own text,
// its uniforms, and the storing of the vertices that it makes.
//
// FIRST_UNIFORM  Where the stage's uniforms start, among those of all these stages.

layout(std430, binding = BUFFER_VERTICES) restrict writeonly buffer Vertices { StoredRow vertices[]; };

uint uniform_row;
vec4 fetch_uniform(int vector) { return uintBitsToFloat(table(uniform_row + uint(vector))); }
#include "shared/instances.glsl"

#include "program"

const uint kVertexRows = 1u + VARYINGS;

void start_stage() {
  uniform_row = draw_row(primitives.z, kDrawExtras).z + FIRST_UNIFORM;
  load_uniforms();
}

void store_vertex(uint row) {
  vertices[row] = stored_row(floatBitsToUint(out_position));
#define STORE_VARYING(v) vertices[row + 1u + v] = stored_row(floatBitsToUint(out_varyings[v]));
  EACH_VARYING(STORE_VARYING)
}

// Call this after each call of the stage's function. It charges the work to the watchdog, and
// reports a loop that passed its bound.
void finish_stage_call() {
  spend(steps_of(out_passes) + 4u * kVertexRows);
  go_on_if(false);
  if (out_runaway != 0u) status[draw_word(kDrawRunaway)] = out_runaway;
}
