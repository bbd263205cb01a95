// What draws cost, alone and in groups.
#include <algorithm>

#include "compiled.h"
#include "impasto/analysis.h"

namespace impasto {

Cost estimate_cost(const Frame& frame, const Draw& draw, const Counts& counts) {
  constexpr std::uint64_t kDepthStencilBytes = 4;
  const RenderState& state = draw.state;
  const std::uint64_t color_bytes =
      frame.targets[draw.target].format == ColorFormat::Rgba16F ? 8 : 4;
  // Only those that pass are counted by sample. Any other fragment is taken to cover its pixel.
  const std::uint64_t samples = frame.samples_of(draw);
  const std::uint64_t passed = counts[samples > 1 ? Counter::SamplesPassed : Counter::Passed];
  const bool tests =
      state.depth_test != Compare::Always || state.stencil.tests() || state.stencil.writes();
  std::uint64_t depth_accesses =
      tests ? passed + (counts[Counter::Rasterized] - counts[Counter::Passed]) * samples : 0;
  if (state.depth_write || state.stencil.writes()) depth_accesses += passed;
  if (state.stencil.writes_on_failure())
    depth_accesses += (counts[Counter::StencilFailed] + counts[Counter::DepthFailed]) * samples;
  // Blending, or keeping some channels, reads the pixel as well as writing it.
  const bool reads_color = state.blend.enabled() || state.color_mask != kMaskRgba;
  const std::uint64_t color_accesses = state.color_mask == 0 ? 0
                                       : reads_color         ? 2 * passed
                                                             : passed;
  return {counts[Counter::Shaded] * draw.program->instructions,
          counts[Counter::Shaded] * draw.program->texture_samples,
          depth_accesses * kDepthStencilBytes + color_accesses * color_bytes};
}

std::vector<Rollup> roll_up(const Frame& frame, const Capture& capture, Grouping grouping) {
  std::vector<Rollup> groups;
  std::map<std::string, std::size_t> places;
  const std::vector<const Draw*> draws = frame.draws();
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (!frame.is_output(*draws[i])) continue;
    const DrawLabel& label = draws[i]->label;
    const std::array names = {std::string(), label.object, label.material,
                              std::to_string(label.queue)};
    const auto [place, is_new] =
        places.try_emplace(names.at(static_cast<std::size_t>(grouping)), groups.size());
    if (is_new) groups.push_back({place->first});
    Rollup& group = groups[place->second];
    const Counts& counts = capture.draws.at(i).counts;
    const Cost cost = estimate_cost(frame, *draws[i], counts);
    ++group.draws;
    for (std::size_t c = 0; c < kCounterCount; ++c) group.counts[c] += counts[c];
    group.cost.instructions += cost.instructions;
    group.cost.texture_samples += cost.texture_samples;
    group.cost.framebuffer_bytes += cost.framebuffer_bytes;
  }
  if (grouping == Grouping::Frame) groups.resize(1);
  std::ranges::stable_sort(groups, std::greater{},
                           [](const Rollup& group) { return group.counts[Counter::Shaded]; });
  return groups;
}

std::vector<std::size_t> costliest_draws(const Frame& frame, const Capture& capture) {
  const auto shaded = [&](std::size_t i) { return capture.draws.at(i).counts[Counter::Shaded]; };
  const std::vector<const Draw*> draws = frame.draws();
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (frame.is_output(*draws[i]) && shaded(i) > 0) order.push_back(i);
  }
  std::ranges::stable_sort(order, std::greater{}, shaded);
  return order;
}

}  // namespace impasto
