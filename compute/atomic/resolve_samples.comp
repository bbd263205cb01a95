// Resolve samples: what resolve.comp does, for a target with several samples. It resolves lists;
// merge/downsample.comp is the multisample resolve.
//
// Reads     nodes, list heads, records
// Writes    colour, depth-stencil, counts; the lists or their nodes' flags, as resolve.comp does.
// Order     The invocation whose node heads a list owns its pixel, and takes the nodes in order.
// Overflow  Reports a list of more than kMaxListLength, and the host splits the chunk.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/coverage.glsl"
#include "atomic/lists.glsl"

uint depth_stencils[SAMPLES];
Color colors[SAMPLES];
#include "merge/multisample.glsl"

// The node at hand.
uvec4 node, samples_row;
vec4 source, plane;
State state;

void merge_sample(ivec2 place, int s) {
  bool covered = has_sample(samples_row.x, s);
  uint depth = samples_row.w != 0u ? node.z >> 8 : depth_at_sample(plane, place, s);
  uint outcome = final_outcome(test(state, depth, depth_stencils[s]), !has_sample(samples_row.y, s));
  note_outcome(0, s, covered, outcome);
  write_depth_stencil(0, s, covered, state, outcome, depth);
  write_color(0, s, covered && outcome == kPassed, state, source);
}

void main() {
  load_arguments();
  uint head, pixel;
  if (!take_list(head, pixel)) return;
  ivec2 place = ivec2(pixel % args.chunk.stride, pixel / args.chunk.stride + args.chunk.band_y);
  for (uint s = 0u; s < SAMPLES; ++s) {
    depth_stencils[s] = depth_words[s * args.chunk.band_pixels + pixel];
    colors[s] = load_color(s * args.chunk.band_pixels + pixel);
  }
  start_counting();
  fates[0] = 0u;
  uint from = 0u, remaining, following;
  DO {
    uint link = earliest(head, from, remaining, following);
    node = node_row(link, 0u);
    source = uintBitsToFloat(node_row(link, 1u));
    samples_row = node_row(link, 2u);
    plane = load_depth_plane(samples_row.z);
    from = node.y + 1u;
    uint draw = record_row(node.y >> 3, kRecordShading).w;
    state = load_state(draw, (node.z & kOwnerFront) != 0u);
    EACH_SAMPLE(merge_sample, place);
    count_for_draw(draw, state.raster);
    if (count_fragment(0, state, following >> 3 != node.y >> 3)) flag_as_shaded(link, node, state);
  } WHILE(remaining > 1u);
  stop_counting();

  if (remaining == 0u) status[work.status + kStatusUnfinished] = 1u;
  for (uint s = 0u; s < SAMPLES; ++s) {
    depth_words[s * args.chunk.band_pixels + pixel] = depth_stencils[s];
    store_color(s * args.chunk.band_pixels + pixel, colors[s]);
  }
  store_counts(pixel);
  report_if_cut_short();
}
