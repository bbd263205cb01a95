// Tile: rasterize a touched tile's triangles and merge their fragments in order.
//
// Reads     the queue of touched tiles, tile masks, records, vertices
// Writes    depth-stencil, counts; colour when SHADE is 1, else the winners that shade.comp colours
// Order     A block of pixels has one owner, which walks the mask from its lowest bit. Each owner
//           walks at its own pace, passing over whatever leaves it nothing to shade.
// Overflow  Reports if the driver cut its loops short, and the host splits the chunk.
#include "common.glsl"
#include "coverage.glsl"
#include "tiles.glsl"
#include "merge.glsl"
#include "block.glsl"
#if SHADE
#include "fragment.glsl"
#endif

layout(local_size_x = BLOCKS_X * BLOCKS_Y) in;

TileMask mask;
uint top, middle, leaf;  // The bits not yet visited, at each level.
uint middle_index, leaf_index;
uint slot, next_piece;

bool records_remain() { return (top | middle | leaf | next_piece) != 0u; }

uint take_lowest(inout uint bits) {
  uint index = uint(findLSB(bits));
  bits &= bits - 1u;
  return index;
}

uint next_record() {
  if (next_piece != 0u) return next_piece;
  if (leaf == 0u) {
    if (middle == 0u) {
      middle_index = take_lowest(top);
      middle = scratch_word(mask.middles + middle_index);
    }
    leaf_index = middle_index * 32u + take_lowest(middle);
    leaf = scratch_word(mask.leaves + leaf_index);
  }
  slot = p.first + leaf_index * 32u + take_lowest(leaf);
  return slot;
}

// The fragments of the record at hand.
State state;
bool alive[PIXELS];
uint depths[PIXELS];

// Applies all that a fragment does before it is shaded.
void meet_early(int i, Edges edges, vec4 plane) {
  ivec2 pixel = block + block_offset(i);
  bool covered = covers(edges, block_offset(i)) && in_rect(pixel);
  depths[i] = depth_at(plane, pixel);
  count(i, kRasterizedCount, covered);
#if LATE
  alive[i] = covered;
#else
  uint outcome = test(state, depths[i], depth_stencils[i]);
  alive[i] = covered && outcome == kPassed;
  count_failure(i, covered, outcome);
  // A fragment that may yet be discarded writes nothing until it is shaded.
  bool settled = covered && (CAN_DISCARD == 0 || outcome != kPassed);
#if WRITES_DEPTH_STENCIL
  if (settled) depth_stencils[i] = depth_stencil_after(state, outcome, depths[i], depth_stencils[i]);
#endif
#if !SHADE
  if (alive[i] && color_mask(state) != 0u) winners[i] = make_winner(slot, state.raster);
  count_survivor(i, alive[i], state, kPassed);
#endif
#endif
}

// Returns whether the next record leaves a fragment in this block.
bool rasterize_next() {
  uint record = next_record();
  uvec4 links = record_row(record, kRecordLinks);
  next_piece = links.w;
  state = load_state(links.z);
  count_for_draw(links.z >> kOwnerDrawShift);
  Edges edges = edges_at(load_shape(record, links), block);
  vec4 plane = load_depth_plane(record);
  bool found = false;
#define MEET_EARLY(i) meet_early(i, edges, plane); found = found || alive[i]
  EACH_PIXEL(MEET_EARLY);
  return found;
}

#if SHADE
void meet_late(int i, int lane) {
  report_runaway(lane, alive[i]);
  uint depth = WRITES_DEPTH != 0 ? quantize_depth(out_depth[lane]) : depths[i];
  uint outcome = settle(LATE != 0 ? test(state, depth, depth_stencils[i]) : kPassed, out_discarded[lane]);
#if WRITES_DEPTH_STENCIL && (LATE || CAN_DISCARD)
  if (alive[i]) depth_stencils[i] = depth_stencil_after(state, outcome, depth, depth_stencils[i]);
#endif
  if (alive[i] && outcome == kPassed) colors[i] = color_after(state, out_color[lane], colors[i]);
  count_failure(i, alive[i], outcome);
  count_survivor(i, alive[i], state, outcome);
}

void shade_and_merge(int quad) {
  shade_quad(block + block_offset(quad * 4));
#define MEET_LATE(lane) meet_late(quad * 4 + lane, lane)
  EACH_4(MEET_LATE, 0);
}
#endif

void main() {
  p = dispatch;
  ivec2 tile = unpack_pixel(scratch_word(p.queue + gl_WorkGroupID.x));
  block = tile + place_in_group(BLOCKS_X) * kBlockSize;
  mask = tile_mask(tile);
  top = scratch_word(mask.top);
  middle = leaf = middle_index = leaf_index = slot = next_piece = 0u;
  EACH_ROW(load_row);
  start_counting();
  DO {
#if SHADE
    DO {} WHILE(!rasterize_next() && records_remain());
    load_triangle(slot);
    EACH_QUAD(shade_and_merge);
#else
    rasterize_next();
#endif
  } WHILE(records_remain());
  stop_counting();
  EACH_ROW(store_row);
  report_if_cut_short();
}
