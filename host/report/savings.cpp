#include "savings.h"

#include <fmt/core.h>

#include <algorithm>

#include "words.h"

namespace impasto {

std::vector<ObjectCounts> objects_of(const Frame& frame, const Capture& capture) {
  const std::vector<const Draw*> draws = frame.draws();
  std::vector<ObjectCounts> objects;
  std::map<std::pair<std::string, std::uint32_t>, std::size_t> places;
  std::map<std::string, int> namesakes;
  for (std::size_t i = 0; i < draws.size(); ++i) {
    const DrawLabel& label = draws[i]->label;
    if (!frame.is_output(*draws[i]) || label.skybox) continue;
    const auto [place, is_new] = places.try_emplace({label.object, label.instance}, objects.size());
    if (is_new) ++namesakes[objects.emplace_back(ObjectCounts{quoted_name(label.object)}).name];
    ObjectCounts& object = objects[place->second];
    object.draws.push_back(i);
    for (std::size_t c = 0; c < kCounterCount; ++c)
      object.counts[c] += capture.draws.at(i).counts[c];
  }
  for (ObjectCounts& object : objects) {
    if (namesakes[object.name] > 1) object.name += fmt::format(" (draw {})", object.draws[0]);
  }
  return objects;
}

Saving largest_saving(const Frame& frame, const Analysis& analysis) {
  const std::vector<const Draw*> draws = frame.draws();
  const std::vector<std::uint64_t>& clear = analysis.sort_errors.value().clear_fragments;
  Saving largest;
  const auto offer = [&](const std::string& name, Waste cause, std::uint64_t fragments) {
    if (fragments > largest.fragments) largest = {name, cause, fragments};
  };
  std::map<std::size_t, std::uint64_t> by_light;
  for (const ObjectCounts& object : objects_of(frame, analysis.capture)) {
    std::map<Waste, std::uint64_t> by_cause;
    bool idle = object.counts[Counter::Passed] == object.counts[Counter::Unchanged];
    for (const std::size_t i : object.draws) {
      const Counts& counts = analysis.capture.draws[i].counts;
      const RenderState& state = draws[i]->state;
      const std::uint64_t unchanged = std::min(counts[Counter::Unchanged], counts[Counter::Shaded]);
      idle &= !state.stencil.writes_on_failure();
      if (const std::optional<std::size_t>& light = draws[i]->label.light) {
        by_light[*light] += unchanged;
        continue;
      }
      const std::uint64_t margin = std::min(unchanged, clear.at(i));
      by_cause[Waste::Margin] += margin;
      by_cause[state.blend.color.dst == BlendFactor::One ? Waste::Saturated : Waste::Repeated] +=
          unchanged - margin;
    }
    std::uint64_t wasted = 0;
    for (const auto& [cause, fragments] : by_cause) wasted += fragments;
    if (idle && by_cause[Waste::Margin] == wasted) offer(object.name, Waste::Idle, wasted);
    // An outline has been measured to take all of its margin that can be taken.
    if (analysis.trim && analysis.trim->fitted.contains(draws[object.draws[0]]->label.object))
      by_cause.erase(Waste::Margin);
    for (const auto& [cause, fragments] : by_cause) offer(object.name, cause, fragments);
  }
  for (const auto& [light, fragments] : by_light)
    offer(std::to_string(light), Waste::Unreached, fragments);
  return largest;
}

}  // namespace impasto
