// Rasterizes and shades a triangle a quad at a time, and hands each quad to the kernel to merge.
#include "atomic/take_triangle.glsl"
#if SHADE
#include "shade/fragment.glsl"
#endif

ivec2 quad;  // The first pixel of the quad at hand.
bool alive[4];  // Which of its pixels the triangle covers.
uint covered_samples[4];

// The including kernel defines this. A lane is one of the quad's four pixels, and `covered` is how
// many of them are alive.
void merge_quad(uint covered);

uint lane_pixel(int lane) { return pixel_index(quad + quad_offset(lane)); }
uint stored_word(int lane) { return imageLoad(depth_view, int(lane_pixel(lane))).x; }

uint lane_depth(int lane) {
#if SHADE && WRITES_DEPTH
  return quantize_depth(out_depth[lane]);
#else
  return depth_at(plane, quad + quad_offset(lane));
#endif
}

bool lane_discarded(int lane) {
#if SHADE
  return out_discarded[lane];
#else
  return false;
#endif
}

// Finds the samples that the triangle covers in one pixel of the quad, and whether there is any.
void cover(Edges edges, int lane) {
  covered_samples[lane] = 0u;
#define COVER_SAMPLE(lane, s) \
  covered_samples[lane] |= sample_if(covers(at_sample(edges, edge_fractions(shape), s), quad_offset(lane)), s)
  EACH_SAMPLE(COVER_SAMPLE, lane);
  if (!in_rect(quad + quad_offset(lane))) covered_samples[lane] = 0u;
  alive[lane] = SAMPLES > 1 ? covered_samples[lane] != 0u : covers(edges, quad_offset(lane)) && in_rect(quad + quad_offset(lane));
}

void walk_quads() {
  bool from_spans = args.from_spans != 0u;
  if (!from_spans && gl_GlobalInvocationID.x >= args.chunk.slots) return;
  if (!take_triangle(from_spans ? gl_WorkGroupID.x : gl_GlobalInvocationID.x, from_spans, from_spans)) return;
  if (!start_work()) return;
  load_state_and_depth();
#if SHADE
  load_triangle(slot);
#endif
  DO {
    // Skip to a quad with coverage first, so that little shading is spent on empty quads.
    uint covered;
    DO {
      quad = cell_origin(grid, cell, ivec2(2));
      cell += from_spans ? kSpanLanes : 1;
      Edges edges = edges_at(shape, quad);
      covered = 0u;
      spend(4u * SAMPLES * kStepsToRasterize);
#define COVER(i) cover(edges, i); covered += uint(alive[i])
      EACH_4(COVER, 0);
    } WHILE(covered == 0u && cell < end);
#if SHADE
    lane_samples = covered_samples;
    shade_quad(quad);
#endif
    merge_quad(covered);
  } WHILE(go_on_if(cell < end));
  report_if_cut_short();
}
