// Shade blocks: as shade.comp, for a software driver. An invocation takes a block of 4x4 pixels that
// shows the material, so no lane is idle for long, and a triangle is set up once for several quads.
//
// Reads     the material's queue of blocks, winners, records, vertices
// Writes    colour
// Order     None is needed. A block has one owner, which stores its other pixels as they were.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shade/winners.glsl"
#include "merge/format.glsl"
#include "shade/fragment.glsl"

layout(std430, binding = BUFFER_COLOR) restrict writeonly buffer Colors { StoredRow color_rows[]; };

// Pixels are numbered quad by quad, and a set of them has a bit for each.
#define EACH_PIXEL(f) EACH_4(f, 0); EACH_4(f, 4); EACH_4(f, 8); EACH_4(f, 12)
#define IN_ROW(row, x) ((row) / 2 * 8 + (row) % 2 * 2 + (x) / 2 * 4 + (x) % 2)

ivec2 block;
uint winners[kBlockPixels];
Color colors[kBlockPixels];

void load_row(int row) {
  uint first = pixel_index(block + ivec2(0, row));
  uvec4 seen = imageLoad(scratch_rows, int((args.winners + first) / 4u));
#if FORMAT == 2
  uvec4 left = imageLoad(color_view_rows, int(first / 2u)), right = imageLoad(color_view_rows, int(first / 2u) + 1);
  uvec4 low = uvec4(left.xz, right.xz), high = uvec4(left.yw, right.yw);
#else
  uvec4 low = imageLoad(color_view_rows, int(first / 4u)), high = uvec4(0u);
#endif
#define UNPACK_PIXEL(x) winners[IN_ROW(row, x)] = seen[x]; colors[IN_ROW(row, x)] = Color(low[x], high[x])
  EACH_4(UNPACK_PIXEL, 0);
}

void store_row(int row) {
  uint first = pixel_index(block + ivec2(0, row));
  Color a = colors[IN_ROW(row, 0)], b = colors[IN_ROW(row, 1)], c = colors[IN_ROW(row, 2)], d = colors[IN_ROW(row, 3)];
#if FORMAT == 2
  color_rows[first / 2u] = stored_row(uvec4(a, b));
  color_rows[first / 2u + 1u] = stored_row(uvec4(c, d));
#else
  color_rows[first / 4u] = stored_row(uvec4(a.x, b.x, c.x, d.x));
#endif
}

uint winner_at(int pixel) {
  uint winner = 0u;
#define TAKE_WINNER(i) winner = pixel == i ? winners[i] : winner
  EACH_PIXEL(TAKE_WINNER);
  return winner;
}

// Whether it holds for every lane that is still at work. Without a vote, each lane goes by itself.
bool for_all(bool condition) {
#ifdef GL_ARB_shader_group_vote
  return allInvocationsARB(condition);
#else
  return condition;
#endif
}

// Shades the first quad that has any of these pixels, and returns those that it coloured.
uint shade_first_quad(uint pixels) {
  int quad = lowest_bit(pixels) >> 2;
  uint shaded = pixels & 15u << 4 * quad;
  shade_quad(block + 2 * quad_offset(quad));
  Color made[4];
#define ENCODE(lane) made[lane] = encode(out_color[lane]); report_runaway(lane, (shaded & 0x1111u << lane) != 0u)
  EACH_4(ENCODE, 0);
#define TAKE_COLOR(i) colors[i] = (shaded & 1u << i) != 0u ? made[(i) & 3] : colors[i]
  EACH_PIXEL(TAKE_COLOR);
  return shaded;
}

void main() {
  load_arguments();
  uint index = dealt_invocation();
  if (index >= status[work.status + kStatusWords + args.material * kQueueWords + kQueueCount] || !start_work()) return;
  block = unpack_pixel(scratch_word(args.cell_queue + index));
  EACH_4(load_row, 0);
  uint waiting = 0u;
#define KEEP_MINE(i) waiting |= winners[i] != 0u && winner_material(winners[i]) == args.material ? 1u << i : 0u
  EACH_PIXEL(KEEP_MINE);
  start_shading();
  DO {
    int first = lowest_bit(waiting);
    uint winner = winner_at(first);
    load_triangle(winner_slot(winner));
#if BY_PIXEL
    shade_pixel(block + 2 * quad_offset(first >> 2) + quad_offset(first & 3));
    report_runaway(0, true);
    Color made = encode(out_color[0]);
#define TAKE_ONE(i) colors[i] = first == i ? made : colors[i]
    EACH_PIXEL(TAKE_ONE);
    waiting &= waiting - 1u;
#else
    uint pixels = 0u;
#define FIND_PIXEL(i) pixels |= winners[i] == winner ? 1u << i : 0u
    EACH_PIXEL(FIND_PIXEL);
    pixels &= waiting;
    // As soon as one lane needs another triangle, all go and set theirs up.
    DO {
      waiting ^= shade_first_quad(pixels);
      pixels &= waiting;
    } WHILE(for_all(pixels != 0u || waiting == 0u) && pixels != 0u);
#endif
  } WHILE(go_on_if(waiting != 0u));
  EACH_4(store_row, 0);
#if HAS_LOOPS
  report_if_cut_short();
#endif
}
