// Finds sort errors: draws the frame again with each pixel's transparent fragments merged far to
// near, and blames pairs of objects for the pixels that change.
#include <algorithm>
#include <utility>

#include "impasto/explain.h"
#include "pixels.h"
#include "recount.h"

namespace impasto {
namespace {

// An object's name, instance, material and queue.
using ObjectKey = std::tuple<std::string, std::uint32_t, std::string, int>;

// By draw: whether its fragments are to be sorted. All draws in the transparent queues are. In the
// opaque queues, an object's draws are sorted only if its first colour pass blends: a later blended
// pass, such as a further light's, lies on the object's own surface and is in order.
std::vector<bool> transparent_draws(const Frame& frame) {
  const std::vector<const Draw*> draws = frame.draws();
  const auto key_of = [](const DrawLabel& label) {
    return ObjectKey{label.object, label.instance, label.material, label.queue};
  };
  std::map<ObjectKey, bool> blends;
  for (const Draw* draw : draws) {
    if (frame.is_output(*draw) && (draw->state.color_mask & kMaskRgb) != 0)
      blends.try_emplace(key_of(draw->label), draw->state.blend.color != BlendEquation{});
  }
  std::vector<bool> transparent;
  transparent.reserve(draws.size());
  for (const Draw* draw : draws) {
    const DrawLabel& label = draw->label;
    transparent.push_back(frame.is_output(*draw) && !label.skybox &&
                          (label.phase() >= Phase::Transparent || blends[key_of(label)]));
  }
  return transparent;
}

// The Overlay queue is meant to lie over the rest, however far away it is, and so is a later
// camera. Sorting moves no fragment past a copy, so this inserts an unused copy where either
// starts.
Frame with_overlay_apart(Frame frame) {
  std::uint32_t unused_snapshot = 0;
  for (const Step& step : frame.steps) {
    if (const auto* copy = std::get_if<Copy>(&step))
      unused_snapshot = std::max(unused_snapshot, copy->snapshot + 1);
  }
  for (std::size_t i = 1; i < frame.steps.size(); ++i) {
    const auto* first = std::get_if<Draw>(&frame.steps[i - 1]);
    const auto* second = std::get_if<Draw>(&frame.steps[i]);
    if (first != nullptr && second != nullptr && frame.is_output(*first) &&
        (first->label.camera_number != second->label.camera_number ||
         (first->label.phase() != Phase::Overlay && second->label.phase() == Phase::Overlay)))
      frame.steps.insert(frame.steps.begin() + static_cast<std::ptrdiff_t>(i),
                         Copy{frame.output, Aspect::Color, unused_snapshot});
  }
  return frame;
}

// Sprites, tiles and graphics are put in order by hand, whatever their depths. Only sprites that
// tie in that order are left to their distances.
bool is_meant(const DrawLabel& earlier, const DrawLabel& later) {
  const Content flattest = std::max(earlier.content, later.content);
  return flattest > Content::Sprite ||
         (flattest == Content::Sprite &&
          (earlier.sorting_rank != later.sorting_rank || earlier.instance == later.instance));
}

// Takes back the sorting of the pixels whose every conflict is meant.
void keep_meant_order(const std::vector<const Draw*>& draws, const Capture& drawn,
                      Capture& sorted) {
  std::vector<bool> kept(drawn.pixel_count());
  std::erase_if(sorted.conflicts, [&](const SortConflict& conflict) {
    if (!is_meant(draws[conflict.earlier]->label, draws[conflict.later]->label)) return false;
    kept[conflict.pixel] = true;
    return true;
  });
  for (const SortConflict& conflict : sorted.conflicts) kept[conflict.pixel] = false;
  const std::size_t bytes = drawn.color.size() / drawn.pixel_count();
  for (std::size_t pixel = 0; pixel < kept.size(); ++pixel) {
    if (kept[pixel]) std::copy_n(&drawn.color[pixel * bytes], bytes, &sorted.color[pixel * bytes]);
  }
}

// Order is a matter of whole fragments, so it is judged with one sample. The pixels that sorting
// leaves alone keep their resolved colours.
SortErrors find_at_one_sample(Renderer& renderer, Frame frame, const Capture& drawn) {
  frame.targets[frame.output].samples = 1;
  const Capture plain = renderer.render(frame, {.count = Counting::Basic});
  SortErrors errors = find_sort_errors(renderer, frame, plain);
  const std::vector<bool> changed = changed_pixels(plain, errors.sorted, 0);
  const std::size_t bytes = drawn.color.size() / drawn.pixel_count();
  for (std::size_t pixel = 0; pixel < changed.size(); ++pixel) {
    if (!changed[pixel])
      std::copy_n(&drawn.color[pixel * bytes], bytes, &errors.sorted.color[pixel * bytes]);
  }
  return errors;
}

}  // namespace

SortErrors find_sort_errors(Renderer& renderer, const Frame& frame, const Capture& drawn) {
  constexpr double kVisibleSteps = 2;
  const std::vector<const Draw*> draws = frame.draws();
  const std::vector<bool> transparent = transparent_draws(frame);
  RenderOptions options;
  options.sort_groups.resize(draws.size());
  std::map<std::pair<std::string, std::uint32_t>, std::uint32_t> groups;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (!transparent[i]) continue;
    const DrawLabel& label = draws[i]->label;
    const auto [group, is_new] = groups.try_emplace({label.object, label.instance}, groups.size());
    options.sort_groups[i] = group->second;
    if (is_new) names.push_back(label.object);
  }
  if (!groups.empty() && frame.output_target().samples > 1)
    return find_at_one_sample(renderer, frame, drawn);
  if (reuses_kernels(renderer, frame, drawn)) options.count = Counting::All;
  SortErrors errors{groups.empty()
                        ? Capture{drawn.width, drawn.height, drawn.format, drawn.renderer,
                                  drawn.color, drawn.depth, drawn.stencil}
                        : renderer.render(with_overlay_apart(frame), options)};
  errors.sorted.counts = {};
  errors.clear_fragments.resize(draws.size());
  for (std::size_t i = 0; i < std::min(draws.size(), drawn.draws.size()); ++i) {
    const std::uint64_t passed = drawn.draws[i].counts[Counter::Passed];
    if (transparent[i])
      errors.clear_fragments[i] = passed - std::min(passed, errors.sorted.draws[i].painted);
  }
  keep_meant_order(draws, drawn, errors.sorted);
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
