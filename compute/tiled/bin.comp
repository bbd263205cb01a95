// Bin: mark the triangles that may touch each tile.
//
// Reads     records; with REJECTS_TILES, far depths; with MIXED, the queue of large triangles
// Writes    tile masks, the queue of touched tiles; with SIEVES, each slot's stripes
// Order     A triangle's bit is its place in the chunk, so the order of threads cannot matter.
// Overflow  None: every tile has a bit for every slot, and a place in the queue. Work past its
//           bound is left undone, and the host splits the chunk.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/coverage.glsl"
#include "shared/tiles.glsl"
#include "tiled/tile_masks.glsl"
#include "tiled/walk_tiles.glsl"
#include "tiled/stripes.glsl"

const uint kStepsToMark = 200u;  // Mostly for its atomics.

// Sets a slot's bit in a tile's mask. Whoever sets a word's first bit also marks the level above,
// and whoever sets the top word's first bit queues the tile, so each tile is queued once.
void mark(ivec2 where, uint bit) {
  TileMask mask = tile_mask(where);
  if (atomicOr(scratch[mask.leaves + (bit >> 5) * mask.step], 1u << (bit & 31u)) != 0u) return;
  if (atomicOr(scratch[mask.middles + (bit >> 10) * mask.step], 1u << (bit >> 5 & 31u)) != 0u) return;
  if (atomicOr(scratch[mask.top], 1u << (bit >> 10)) != 0u) return;
  scratch[args.touched_tiles + atomicAdd(status[work.status + kStatusQueue], 1u)] = pack_pixel(where);
}

bool may_show(vec4 plane) {
  bool touches = has_tile() && may_touch(edges_at(shape, tile), kTileSize);
#if REJECTS_TILES
  uint far_depth = ~scratch_word(args.far_depths + (touches ? tile_number(tile) : 0u));
  return touches && extreme_depth(plane, within_tile(box), false) <= far_depth;
#else
  return touches;
#endif
}

void main() {
  load_arguments();
  uint bit = dealt_invocation() >> findLSB(args.lanes);
#if MIXED
  if (bit >= status[work.status + kStatusNodes + kQueueCount] || !start_work()) return;
  bit = scratch_word(args.large + bit);
#else
  if (bit >= args.chunk.slots || !start_work()) return;
#endif
  uint record = args.chunk.first_slot + bit;
  uint stripes = 0u;
  DO {
    uvec4 links = record_row(record, kRecordLinks);
    start_tiles(record, links);
    if (box.w >= 0) stripes |= stripes_of(box);
    vec4 plane = load_depth_plane(record);
    DO {
      ivec2 found;
      bool shows;
      // In lockstep a mark costs much even when no lane makes one, so hidden tiles are passed over.
      DO {
        found = tile;
        shows = may_show(plane);
        next_tile();
        spend(kStepsToMark);
      } WHILE(SOFTWARE + REJECTS_TILES == 2 && !shows && has_tile());
      if (shows) mark(found, bit);
    } WHILE(go_on_if(has_tile()));
    record = links.w;
  } WHILE(record != 0u);
  bool leads = (gl_LocalInvocationID.x & args.lanes - 1u) == 0u;
  if (SIEVES != 0 && args.sieve != 0u && stripes != 0u && leads) scratch[args.sieve + bit] = stripes;
  report_if_cut_short();
}
