// Shade: colour the pixels that one material won, once each.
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

// The winners of a pixel with an even x, and of its neighbour to the right.
uvec2 winner_pair(ivec2 pixel) {
  uvec4 row = imageLoad(scratch_rows, int((args.winners + pixel_index(pixel)) / 4u));
  return (pixel.x & 2) == 0 ? row.xy : row.zw;
}

void main() {
  load_arguments();
  ivec2 cell = unpack_pixel(scratch_word(args.cell_queue + dealt_group()));
  ivec2 quad = cell + 2 * place_in_group(QUADS_X);
  // The winners of the quad's pixels. Each becomes 0 once shaded, or at once if of another
  // material.
  uvec4 waiting = uvec4(winner_pair(quad), winner_pair(quad + ivec2(0, 1)));
  bool mine[4];
  Color colors[4];
#define KEEP_MINE(i) \
  mine[i] = waiting[i] != 0u && winner_material(waiting[i]) == args.material; \
  waiting[i] = mine[i] ? waiting[i] : 0u; \
  colors[i] = Color(0u)
  EACH_4(KEEP_MINE, 0);
  if (waiting == uvec4(0u) || !start_work()) return;
  start_shading();

#if BY_PIXEL
  DO {
    int lane = waiting.x != 0u ? 0 : waiting.y != 0u ? 1 : waiting.z != 0u ? 2 : 3;
    bvec4 chosen = equal(ivec4(lane), ivec4(0, 1, 2, 3));
    uvec4 winner = mix(uvec4(0u), waiting, chosen);
    waiting -= winner;
    load_triangle(winner_slot(winner.x | winner.y | winner.z | winner.w));
    shade_pixel(quad + quad_offset(lane));
    report_runaway(0, true);
    store_color(pixel_index(quad + quad_offset(lane)), encode(out_color[0]));
  } WHILE(go_on_if(waiting != uvec4(0u)));
#else
  // Derivatives need the whole quad, so it is shaded once for each triangle seen in it.
  DO {
    uint winner = max(max(waiting.x, waiting.y), max(waiting.z, waiting.w));
    load_triangle(winner_slot(winner));
    shade_quad(quad);
#define TAKE_COLOR(i) \
  report_runaway(i, waiting[i] == winner); \
  colors[i] = waiting[i] == winner ? encode(out_color[i]) : colors[i]; \
  waiting[i] = waiting[i] == winner ? 0u : waiting[i]
    EACH_4(TAKE_COLOR, 0);
  } WHILE(go_on_if(waiting != uvec4(0u)));

#define STORE_MINE(i) if (mine[i]) store_color(pixel_index(quad + quad_offset(i)), colors[i])
  EACH_4(STORE_MINE, 0);
#endif
#if HAS_LOOPS
  report_if_cut_short();
#endif
}
