// Where each draw is on the screen.
#include <algorithm>
#include <bit>

#include "compiled.h"
#include "impasto/explain.h"

namespace impasto {
namespace {

// The frame with only some of its output's draws, and what their vertex stages may need. `numbers`
// gets the index in `frame` of each draw that is kept.
Frame with_only(const Frame& frame, std::size_t first, std::size_t end,
                std::vector<std::uint32_t>& numbers) {
  const bool samples_early = std::ranges::any_of(frame.draws(), [&](const Draw* draw) {
    return frame.is_output(*draw) && draw->program->vertex_textures > 0;
  });
  Frame part{.targets = frame.targets, .output = frame.output};
  part.targets[part.output].samples = 1;
  std::uint32_t next = 0;
  for (const Step& step : frame.steps) {
    if (const auto* draw = std::get_if<Draw>(&step)) {
      const std::uint32_t number = next++;
      if (frame.is_output(*draw) ? number < first || number >= end : !samples_early) continue;
      numbers.push_back(number);
    }
    part.steps.push_back(step);
  }
  return part;
}

// `blocks` are one draw's, sorted from the top left.
std::vector<PixelRun> runs_of(std::span<const CoveredBlock> blocks, const Capture& drawn) {
  std::vector<PixelRun> runs;
  while (!blocks.empty()) {
    const int bottom = blocks[0].bottom;
    const auto strip = blocks.first(
        std::ranges::upper_bound(blocks, bottom, {}, &CoveredBlock::bottom) - blocks.begin());
    blocks = blocks.subspan(strip.size());
    for (int row = 3; row >= 0; --row) {
      const std::size_t earlier_rows = runs.size();
      for (std::size_t i = 0; i < strip.size();) {
        const int left = strip[i].left;
        unsigned bits = 0;
        for (; i < strip.size() && strip[i].left == left; ++i)
          bits |= strip[i].pixels >> 4 * row & 15U;
        for (; bits != 0; bits &= bits - 1) {
          const auto pixel =
              static_cast<std::uint32_t>(drawn.index(left + std::countr_zero(bits), bottom - row));
          if (runs.size() == earlier_rows || runs.back().first + runs.back().length != pixel)
            runs.push_back({pixel});
          ++runs.back().length;
        }
      }
    }
  }
  return runs;
}

}  // namespace

std::vector<std::vector<PixelRun>> locate_draws(Renderer& renderer, const Frame& frame,
                                                const Capture& drawn) {
  constexpr std::uint64_t kBlocksAtOnce = 1U << 22, kSlotsOfAChunk = 1U << 12;
  const std::vector<const Draw*> draws = frame.draws();
  const std::uint64_t on_screen =
      std::uint64_t{1} * (drawn.width + 3) / 4 * ((drawn.height + 3) / 4);
  // A draw lists a block once for each chunk that it spans, and never without a fragment there.
  // With several samples, a few centres may be covered where no sample is.
  const auto most_blocks = [&](std::size_t i) {
    const DrawResult& result = drawn.draws.at(i);
    const std::uint64_t primitives = result.primitives.culled + result.primitives.rasterized;
    const std::uint64_t fragments =
        result.counts[Counter::Rasterized] * (frame.samples_of(*draws[i]) > 1 ? 2 : 1);
    return frame.is_output(*draws[i])
               ? std::min(fragments + primitives, on_screen * (2 + primitives / kSlotsOfAChunk))
               : 0;
  };
  std::vector<std::vector<PixelRun>> places(draws.size());
  for (std::size_t first = 0, end = 0; first < draws.size(); first = end) {
    std::uint64_t blocks = most_blocks(end++);
    while (end < draws.size() && blocks + most_blocks(end) <= kBlocksAtOnce)
      blocks += most_blocks(end++);
    if (blocks == 0) continue;
    std::vector<std::uint32_t> numbers;
    const Frame part = with_only(frame, first, end, numbers);
    const auto room = static_cast<std::uint32_t>(
        std::min(blocks + on_screen, 2 * std::max(kBlocksAtOnce, on_screen)));
    std::vector<CoveredBlock> covered = renderer.render(part, {.coverage_blocks = room}).coverage;
    std::ranges::sort(covered, {},
                      [](const CoveredBlock& b) { return std::tuple(b.draw, b.bottom, b.left); });
    for (std::span rest(covered); !rest.empty();) {
      const auto own = rest.first(
          std::ranges::upper_bound(rest, rest[0].draw, {}, &CoveredBlock::draw) - rest.begin());
      places.at(numbers.at(own[0].draw)) = runs_of(own, drawn);
      rest = rest.subspan(own.size());
    }
  }
  return places;
}

}  // namespace impasto
