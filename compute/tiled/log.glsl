// Writes out fragments as they merge, for the host to read. layout.h gives the rows.
//
// LOG  0 nothing; 1 every fragment whose order can matter; 2 the history of the watched pixel.
//
// Only one invocation at a time merges a pixel, so its fragments are logged in the order they
// merged.

#if LOG

layout(std430, binding = BUFFER_NODES) restrict writeonly buffer Log { uvec4 log_rows[]; };
uint log_place;  // The next of the entries that this invocation has reserved.

// Whether blending the fragment leaves any pixel unchanged, as a sprite's empty margin does. The
// order of such a fragment cannot matter, so the log for sorting leaves it out.
bool is_inert(State s, vec4 source) {
#if FORMAT == 0
  bvec4 zero = equal(to_unorm8(source), uvec4(0u));
#else
  bvec4 zero = equal(source, vec4(0.0));
#endif
  uint equation = s.blend >> kAlphaShift, added_to = equation >> 4;  // kAdd is 0.
  return (s.raster & kDepthWrite) == 0u && equation == (s.blend & 0xffffu) && zero.a &&
         (added_to == kOne || added_to == kOneMinusSrcAlpha) && ((equation & 15u) == kSrcAlpha || all(zero));
}

bool is_logged(ivec2 pixel, State s, vec4 source) {
  return LOG == 1 ? !is_inert(s, source) : pack_pixel(pixel) == args.fragment_log.watched_pixel;
}

// Reserves entries for one quad's fragments with a single atomic, and flags a log that overflows.
void reserve_log(uint fragments) {
  if (fragments == 0u) return;
  log_place = atomicAdd(status[args.fragment_log.status], fragments);
  if (log_place + fragments > args.fragment_log.capacity) status[args.fragment_log.status + 1u] = 1u;
}

void log_fragment(uvec4 facts, vec4 source, uvec3 before, uvec3 after) {
  if (log_place >= args.fragment_log.capacity) return;
  uint row = log_place++ * (LOG == 1 ? kLogRows : kHistoryRows);
  log_rows[row] = facts;
  log_rows[row + 1u] = floatBitsToUint(source);
#if LOG == 2
  log_rows[row + 2u] = uvec4(before, 0u);
  log_rows[row + 3u] = uvec4(after, 0u);
#endif
}

#endif
