// Takes a tile's next record, passing over those that cannot matter to the invocation's block: the
// ones that miss it, and the ones that lie behind all of it. That is far cheaper than rasterizing.
//
// SEARCHES  0 to take every record in turn.

// A hidden fragment must be met if it is counted or logged, or if its shader decides its depth.
#define REJECTS_BY_DEPTH (SEARCHES && !COUNT && !TESTS_WAIT && !SKIPS_DEPTH)

// The record at hand.
uint owner;
uvec4 state_row;
Shape shape;
Edges edges;  // At the block's first pixel.
vec4 plane;   // Of depth.

uint farthest;  // Of the block's stored depths.

// Call this whenever the block's depths may have changed.
void find_farthest() {
#if REJECTS_BY_DEPTH
  farthest = 0u;
#define KEEP_FARTHER(i, s) farthest = max(farthest, depth_stencils[s * PIXELS + (i)])
#define KEEP_FARTHEST(i) EACH_SAMPLE(KEEP_FARTHER, i)
  EACH_PIXEL(KEEP_FARTHEST);
  farthest >>= 8;
#endif
}

// Whether all of the record's fragments fail the depth test, and so change nothing. Rounding keeps
// order, so no sample of the block is nearer than the plane's nearest corner.
bool is_hidden() {
#if REJECTS_BY_DEPTH
  vec2 corner = vec2(block) + mix(vec2(0.0), vec2(kBlockSize - (SAMPLES > 1 ? 0 : 1)), lessThan(plane.yz, vec2(0.0)));
  bool takes_farther = (state_row.x & 4u) != 0u, writes_stencil = STENCIL != 0 && state_row.w >> 16 != 0u;
  return depth_at(plane, corner) > farthest && !takes_farther && !writes_stencil;
#else
  return false;
#endif
}

void take_record() {
  uint record = next_record();
  uvec4 links = record_row(record, kRecordLinks);
  next_piece = links.w;
  owner = links.z;
  if (ONE_DRAW == 0) state_row = draw_row(owner >> kOwnerDrawShift, kDrawState);
  shape = load_shape(record, links);
  edges = edges_at(shape, block);
  plane = load_depth_plane(record);
  spend(kStepsToRasterize);
}

// Among many triangles, the thin ones often cross a block between its pixels. Where that would cost
// a shading, each pixel is tried.
bool misses_block() {
#if SIEVES && SHADE && SAMPLES == 1
  bool covered = false;
#define FIND_COVERED(i) covered = covered || covers(edges, block_offset(i))
  EACH_PIXEL(FIND_COVERED);
  return !covered;
#else
  return !may_touch(edges, kBlockSize);
#endif
}

// Invocations run in lockstep, so those that have found a record wait for those still looking. The
// search is kept short, and may end on a record that does not matter.
void find_record() {
#if SEARCHES
  const int kMostTries = 8;
  int tries = 0;
  DO {
    take_record();
  } WHILE((misses_block() || is_hidden()) && records_remain() && ++tries < kMostTries);
#else
  take_record();
#endif
}
