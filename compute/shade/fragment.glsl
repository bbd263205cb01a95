// Interpolates a triangle's varyings over a quad, and runs the program's fragment stage on it.
//
// The weights come from the unclipped triangle in homogeneous coordinates (Olano and Greer, 1997),
// which holds for vertices behind the eye too. They depend only on the triangle and the pixel, so
// every kernel and block shape shades a fragment to the same bits.
//
// ONE_DRAW  1 when every triangle is of the dispatch's draw, whose values are then loaded once.
// LINES     1 when some primitives may be lines. A point needs no special case: its weights are zero.
// CENTROID_VARYINGS  A bit for each varying that is taken at a covered sample.
// ALPHA_TO_COVERAGE  1 when a fragment keeps a share of its samples that follows its alpha.

uint uniform_row;
vec4 fetch_uniform(int vector) { return uintBitsToFloat(table(uniform_row + uint(vector))); }
#include "shared/instances.glsl"
#include "shade/textures.glsl"

#include "program"

uint shaded_draw;
vec4 viewport;
vec2 anchor;  // A pixel near the triangle. Measuring from it keeps small triangles precise.
// Three planes over the screen, as steps in x and y and values at the anchor. They give the sum of
// the three corners' unnormalized weights, the second corner's weight, and the third's.
vec3 weight_x, weight_y, weight_0;
vec3 corner_z, corner_w;  // Clip z, as the first corner's and two differences from it; clip w.
float depth_offset;
// Each varying at the first corner, and the differences from there to the second and the third.
vec4 varying_0[max(VARYINGS, 1)], varying_1[max(VARYINGS, 1)], varying_2[max(VARYINGS, 1)];

uvec3 corner_rows;

void load_varying(int v) {
  uvec3 rows = corner_rows;
  uint row = uint(1 + v);
  if (v >= SMOOTH_VARYINGS + LINEAR_VARYINGS) {
    varying_0[v] = vertex_row(rows.z + row);  // The last vertex provokes, as in OpenGL.
  } else {
    // As differences, so that a varying that is the same at each corner stays exactly that.
    varying_0[v] = vertex_row(rows.x + row);
    varying_1[v] = vertex_row(rows.y + row) - varying_0[v];
    varying_2[v] = vertex_row(rows.z + row) - varying_0[v];
  }
}

void load_draw(uint draw) {
  shaded_draw = draw;
  viewport = uintBitsToFloat(draw_row(draw, kDrawViewport));
  uniform_row = draw_row(draw, kDrawExtras).w;
  load_texture_rows(uniform_row);
  if (INSTANCED == 0) load_uniforms();
}

void load_instance(uint slot) {
#if INSTANCED
  uvec4 values = table(uniform_row - 1u);
  instance_row = values.x + (args.chunk.batch_start + slot - values.z) / values.w * values.y;
  load_uniforms();
#endif
}

void start_shading() {
  if (ONE_DRAW != 0) load_draw(args.chunk.draw);
}

// Sets up interpolation for a slot. Call it before shading any of that triangle's pixels.
void load_triangle(uint slot) {
  uvec4 shading = record_row(slot, kRecordShading);
  if (ONE_DRAW == 0) load_draw(shading.w);
  load_instance(slot);
  vec4 a = vertex_row(shading.x), b = vertex_row(shading.y), c = vertex_row(shading.z);
  precise vec2 near = (a.w > 0.0 ? clamp(a.xy / a.w, -1.0, 1.0) : vec2(0.0)) * viewport.xy + viewport.zw;
  anchor = floor(near);
  vec2 shift = viewport.zw - (anchor + 0.5);
  precise vec3 w = vec3(a.w, b.w, c.w);
  precise vec3 x = vec3(a.x, b.x, c.x) * viewport.x + shift.x * w;
  precise vec3 y = vec3(a.y, b.y, c.y) * viewport.y + shift.y * w;
#if LINES
  // A line repeats its last vertex, so it has no area. Moving that copy along the minor axis makes
  // a triangle whose varyings change only along the major axis.
  precise vec2 span = abs(vec2(x.y * w.x - x.x * w.y, y.y * w.x - y.x * w.y)) / max(abs(w.x), abs(w.y));
  vec2 aside = span.x >= span.y ? vec2(0.0, span.x) : vec2(span.y, 0.0);
  x.z += shading.y == shading.z ? aside.x : 0.0;
  y.z += shading.y == shading.z ? aside.y : 0.0;
#endif
  // The cofactors of the matrix of corners. Its determinant cancels when the weights are
  // normalized.
  precise vec3 by_x = y.yzx * w.zxy - w.yzx * y.zxy;
  precise vec3 by_y = w.yzx * x.zxy - x.yzx * w.zxy;
  precise vec3 at_anchor = x.yzx * y.zxy - y.yzx * x.zxy;
  precise vec3 sums = vec3(by_x.x, by_y.x, at_anchor.x) + vec3(by_x.y, by_y.y, at_anchor.y) +
                      vec3(by_x.z, by_y.z, at_anchor.z);
  weight_x = vec3(sums.x, by_x.yz);
  weight_y = vec3(sums.y, by_y.yz);
  weight_0 = vec3(sums.z, at_anchor.yz);
  corner_z = vec3(a.z, b.z - a.z, c.z - a.z);
  corner_w = w;
  depth_offset = uintBitsToFloat(record_row(slot, kRecordDepth).w);
  in_front = (record_row(slot, kRecordLinks).z & kOwnerFront) != 0u;
  corner_rows = shading.xyz;
#define LOAD_VARYING(v) if (SPARE_REGISTERS == 0) load_varying(v);
  EACH_VARYING(LOAD_VARYING)
}

// The second and third corners' weights at a place, with and without perspective.
struct Weights {
  vec2 perspective, linear;
  float inverse_w;
};
Weights at_centre[4], at_centroid[4];
// With several samples, the kernel sets these before it shades: the samples that each lane covers.
uint lane_samples[4];

Weights weights_at(vec2 place) {
  precise vec3 planes = weight_0 + weight_x * place.x + weight_y * place.y;
  precise vec2 weights = planes.yz * (planes.x == 0.0 ? 0.0 : 1.0 / planes.x);
  precise float inverse_w = 1.0 / (corner_w.x + (corner_w.y - corner_w.x) * weights.x +
                                   (corner_w.z - corner_w.x) * weights.y);
  precise vec2 linear = weights * corner_w.yz * inverse_w;
  return Weights(weights, linear, inverse_w);
}

// From the pixel's centre to its first covered sample. A pixel that is wholly covered, or not at
// all, keeps its centre.
vec2 centroid_of(uint samples) {
  vec2 place = vec2(0.5);
  for (int s = SAMPLES - 1; s >= 0; --s) place = has_sample(samples, s) ? place_of_sample(s) : place;
  return samples == kAllSamples ? vec2(0.0) : place - 0.5;
}

void interpolate(int v, int lane) {
  Weights at = SAMPLES > 1 && (CENTROID_VARYINGS >> v & 1) != 0 ? at_centroid[lane] : at_centre[lane];
  vec2 weights = v < SMOOTH_VARYINGS ? at.perspective : at.linear;
  precise vec4 value = varying_0[v] + varying_1[v] * weights.x + varying_2[v] * weights.y;
  in_varyings[lane * VARYINGS + v] = v < SMOOTH_VARYINGS + LINEAR_VARYINGS ? value : varying_0[v];
}

// Computes the pixel's weights, and its gl_FragCoord.
void prepare_lane(int lane, ivec2 pixel) {
  vec2 place = vec2(pixel) - anchor;
  Weights at = weights_at(place);
  precise float depth =
      (corner_z.x + corner_z.y * at.perspective.x + corner_z.z * at.perspective.y) * at.inverse_w * 0.5 + 0.5 + depth_offset;
  in_coord[lane] = vec4(vec2(pixel) + 0.5, depth, at.inverse_w);
  at_centre[lane] = at;
#if SAMPLES > 1 && CENTROID_VARYINGS
  precise vec2 inside = place + centroid_of(lane_samples[lane]);
  at_centroid[lane] = weights_at(inside);
#endif
#if READS_COVERAGE
  in_coverage[lane] = SAMPLES > 1 ? lane_samples[lane] : 1u;
#endif
}

// With SPARE_REGISTERS, a varying's corners are loaded anew for each quad, just before their use.
void interpolate_lanes(int v) {
  if (SPARE_REGISTERS != 0) load_varying(v);
#define INTERPOLATE_LANE(lane) interpolate(v, lane)
  EACH_4(INTERPOLATE_LANE, 0);
}
#define INTERPOLATE(v) interpolate_lanes(v);

// `quad` is the first pixel of a quad, so both its coordinates are even.
void shade_quad(ivec2 quad) {
#define PREPARE_LANE(lane) prepare_lane(lane, quad + quad_offset(lane))
  EACH_4(PREPARE_LANE, 0);
  EACH_VARYING(INTERPOLATE)
  run_fragment();
  spend(4u * (kStepsToMerge + steps_of(out_passes)));
}

// Shades one pixel, for a material that needs no derivatives. All four lanes get the same inputs,
// so the compiler folds them into one. The result is in lane 0.
void shade_pixel(ivec2 pixel) {
#define PREPARE_ALIKE(lane) prepare_lane(lane, pixel)
  EACH_4(PREPARE_ALIKE, 0);
  EACH_VARYING(INTERPOLATE)
  run_fragment();
  spend(kStepsToMerge + steps_of(out_passes));
}

// The samples that a shaded lane may write, by its discard, its own coverage and its alpha.
uint kept_samples(int lane) {
  uint kept = out_discarded[lane] ? 0u : kAllSamples;
#if WRITES_COVERAGE
  kept &= out_coverage[lane];
#endif
#if ALPHA_TO_COVERAGE
  kept &= (1u << int(ceil(saturate(out_color[lane]).a * float(SAMPLES)))) - 1u;
#endif
  return kept;
}

// Tells the host of a shader loop that passed its bound. `counts` is false for a lane whose result
// is unused, such as a helper lane, since its inputs can be anything.
void report_runaway(int lane, bool counts) {
#if HAS_LOOPS
  if (counts && out_runaway[lane] != 0u) status[shaded_draw * kDrawWords + kDrawRunaway] = out_runaway[lane];
#endif
}
