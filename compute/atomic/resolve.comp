// Resolve: merge each pixel's list of fragments in primitive order.
//
// Reads     nodes, list heads
// Writes    colour, depth-stencil, counts. It empties the lists, unless count_quads.comp is to read them:
//           then it flags the nodes that were shaded.
// Order     The invocation whose node heads a list owns its pixel, and takes the nodes by
//           ascending order word, whatever order they were linked in.
// Overflow  Reports a list of more than kMaxListLength, and the host splits the chunk.
#include "shared/common.glsl"
#include "atomic/lists.glsl"

void main() {
  load_arguments();
  uint head, pixel;
  if (!take_list(head, pixel)) return;
  uint word = depth_words[pixel];
  Color color = load_color(pixel);
  start_counting();
  uint from = 0u, remaining, following;
  DO {
    uint link = earliest(head, from, remaining, following);
    uvec4 node = node_row(link, 0u);
    from = node.y + 1u;
    uint draw = record_row(node.y >> 3, kRecordShading).w, depth = node.z >> 8;
    State state = load_state(draw, (node.z & kOwnerFront) != 0u);
    uint tested = test(state, depth, word);
    uint outcome = final_outcome(tested, (node.z & kNodeDiscards) != 0u);
    uvec3 before = uvec3(word, color);
    word = depth_stencil_after(state, outcome, depth, word);
    if (outcome == kPassed) color = color_after(state, uintBitsToFloat(node_row(link, 1u)), color);

    bool reached = LATE != 0 || tested == kPassed;
    count_for_draw(draw, state.raster);
    count(0, kRasterizedCount, true);
    count_failure(0, true, outcome);
    count_survivor(0, reached, state, outcome);
    count_effects(0, reached, state, outcome, uvec3(word, color) != before, kAllSamples);
    if (reached) flag_as_shaded(link, node, state);
  } WHILE(remaining > 1u);
  stop_counting();

  if (remaining == 0u) status[work.status + kStatusUnfinished] = 1u;
  depth_words[pixel] = word;
  store_color(pixel, color);
  store_counts(pixel);
  report_if_cut_short();
}
