// Occlude: let each triangle that covers a whole tile hide whatever lies behind it there, even
// triangles that come earlier. The host runs it only where the nearest fragment decides a pixel.
//
// Reads     records
// Writes    far depths, by atomicMax
// Order     None is needed. Work that is left undone only rejects less.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/coverage.glsl"
#include "shared/tiles.glsl"
#include "tiled/tile_masks.glsl"
#include "tiled/walk_tiles.glsl"

const uint kStepsToOcclude = 100u;

// A triangle that holds a rectangle has at least twice its area.
bool could_hold_tile() {
  vec2 dx = vec2(shape.x.yz - shape.x.x) / 256.0, dy = vec2(shape.y.yz - shape.y.x) / 256.0;
  return abs(dx.x * dy.y - dx.y * dy.x) >= 4.0 * float(kTileSize.x * kTileSize.y);
}

void main() {
  load_arguments();
  uint bit = dealt_invocation() >> findLSB(args.lanes);
  if (bit >= args.chunk.slots || !start_work()) return;
  uint record = args.chunk.first_slot + bit;
  DO {
    uvec4 links = record_row(record, kRecordLinks);
    start_tiles(record, links);
    if (!could_hold_tile()) box.w = -1;
    vec4 plane = load_depth_plane(record);
    DO {
      ivec4 part = within_tile(chunk_box());
      Edges e = edges_at(shape, part.xy);
      if (has_tile() && covers(Edges(e.value, min(e.step_x, 0), min(e.step_y, 0)), part.zw - part.xy))
        atomicMax(scratch[args.far_depths + tile_number(tile)], ~extreme_depth(plane, part, true));
      next_tile();
      spend(kStepsToOcclude);
    } WHILE(go_on_if(has_tile()));
    record = links.w;
  } WHILE(record != 0u);
}
