#include <algorithm>
#include <utility>

#include "impasto/explain.h"
#include "pixels.h"

namespace impasto {

SortErrors find_sort_errors(Renderer& renderer, const Frame& frame, const Capture& drawn) {
  constexpr double kVisibleSteps = 2;
  RenderOptions options;
  std::map<std::pair<std::string, std::uint32_t>, std::uint32_t> groups;
  std::vector<std::string> names;
  for (const Draw* draw : frame.draws()) {
    const DrawLabel& label = draw->label;
    std::optional<std::uint32_t>& group = options.sort_groups.emplace_back();
    if (draw->target != 0 || label.skybox || label.queue <= kLastOpaqueQueue ||
        label.queue >= kOverlayQueue)
      continue;
    group = groups.try_emplace({label.object, label.instance}, groups.size()).first->second;
    if (*group == names.size()) names.push_back(label.object);
  }
  SortErrors errors{groups.empty()
                        ? Capture{drawn.width, drawn.height, drawn.format, drawn.renderer,
                                  drawn.color, drawn.depth, drawn.stencil}
                        : renderer.render(frame, options)};
  errors.mask = changed_pixels(drawn, errors.sorted, kVisibleSteps);
  errors.pixels = std::count(errors.mask.begin(), errors.mask.end(), true);

  // Several draws of the same two objects may meet at a pixel.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> pixels_of;
  for (const SortConflict& conflict : std::exchange(errors.sorted.conflicts, {})) {
    if (!errors.mask[conflict.pixel]) continue;
    pixels_of[std::minmax(*options.sort_groups[conflict.earlier],
                          *options.sort_groups[conflict.later])]
        .push_back(conflict.pixel);
  }
  for (auto& [pair, pixels] : pixels_of) {
    std::ranges::sort(pixels);
    pixels.erase(std::unique(pixels.begin(), pixels.end()), pixels.end());
    errors.pairs.push_back(
        {{names[pair.first], names[pair.second]}, pixels.size(), pair.first == pair.second});
  }
  std::ranges::stable_sort(errors.pairs, std::greater{}, &SortPair::pixels);
  return errors;
}

}  // namespace impasto
