// Shade samples: colour the samples that one material won, shading each triangle once for a pixel.
//
// Reads     the material's queue of cells, winners, records, vertices
// Writes    colour
// Order     None is needed. Depth and stencil are final, and the winners replace every channel.
//
// BY_PIXEL  1 to shade each pixel alone, which is faster when most quads show several triangles.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/tiles.glsl"
#include "shade/winners.glsl"
#include "merge/format.glsl"
#include "shade/fragment.glsl"
#include "merge/pixel.glsl"

ivec2 quad;
// For each sample, at the quad's four pixels: its winner, until that is shaded; and whether it is
// of this material.
uvec4 waiting[SAMPLES];
bvec4 mine[SAMPLES];
Color colors[4 * SAMPLES];

uint sample_index(int lane, int s) { return uint(s) * args.chunk.band_pixels + pixel_index(quad + quad_offset(lane)); }

uvec2 winner_pair(int lane, int s) {
  uvec4 row = imageLoad(scratch_rows, int((args.winners + sample_index(lane, s)) / 4u));
  return (quad.x & 2) == 0 ? row.xy : row.zw;
}

// The highest winner that each pixel has left.
uvec4 highest_waiting() {
  uvec4 highest = uvec4(0u);
  for (int s = 0; s < SAMPLES; ++s) highest = max(highest, waiting[s]);
  return highest;
}

// Gives the colour to those of the lane's samples that wait for this winner.
void take_color(int lane, uint winner, Color color) {
  for (int s = 0; s < SAMPLES; ++s) {
    bool takes = winner != 0u && waiting[s][lane] == winner;
    colors[s * 4 + lane] = takes ? color : colors[s * 4 + lane];
    waiting[s][lane] = takes ? 0u : waiting[s][lane];
  }
}

void main() {
  load_arguments();
  quad = unpack_pixel(scratch_word(args.cell_queue + dealt_group())) + 2 * place_in_group(QUADS_X);
#define LOAD_WINNERS(unused, s) \
  waiting[s] = uvec4(winner_pair(0, s), winner_pair(2, s)); \
  waiting[s] = mix(uvec4(0u), waiting[s], equal(waiting[s] & (1u << kMaterialBits) - 1u, uvec4(args.material))); \
  mine[s] = notEqual(waiting[s], uvec4(0u)); \
  for (int lane = 0; lane < 4; ++lane) colors[s * 4 + lane] = Color(0u)
  EACH_SAMPLE(LOAD_WINNERS, 0);
  uvec4 next = highest_waiting();
  if (next == uvec4(0u) || !start_work()) return;
  start_shading();

  DO {
    uint winner = max(max(next.x, next.y), max(next.z, next.w));
    load_triangle(winner_slot(winner));
#if BY_PIXEL
    int chosen = next.x == winner ? 0 : next.y == winner ? 1 : next.z == winner ? 2 : 3;
    shade_pixel(quad + quad_offset(chosen));
    report_runaway(0, true);
#define TAKE_COLOR(lane) take_color(lane, chosen == lane ? winner : 0u, encode(out_color[0]))
#else
    shade_quad(quad);
#define TAKE_COLOR(lane) report_runaway(lane, next[lane] == winner); take_color(lane, winner, encode(out_color[lane]))
#endif
    EACH_4(TAKE_COLOR, 0);
    next = highest_waiting();
  } WHILE(go_on_if(next != uvec4(0u)));

#define STORE_SAMPLE(lane, s) if (mine[s][lane]) store_color(sample_index(lane, s), colors[s * 4 + lane])
#define STORE_PIXEL(lane) EACH_SAMPLE(STORE_SAMPLE, lane)
  EACH_4(STORE_PIXEL, 0);
#if HAS_LOOPS
  report_if_cut_short();
#endif
}
