// Looking at part of a frame: its first draws, one pixel, or one object.
#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "impasto/explain.h"
#include "text.h"

namespace impasto {

Frame until_draw(const Frame& frame, std::size_t last) {
  Frame part{frame.targets, {}, frame.accounting, frame.output};
  std::size_t draws = 0;
  bool output_begun = false;
  for (const Step& step : frame.steps) {
    const bool to_output = std::visit([&](const auto& s) { return frame.is_output(s); }, step);
    // The output's first clear is kept even if it comes later, so that stopping in a shadow map
    // still shows the clear colour.
    if (draws <= last || (to_output && !output_begun && std::holds_alternative<Clear>(step)))
      part.steps.push_back(step);
    output_begun |= to_output;
    draws += std::holds_alternative<Draw>(step) ? 1 : 0;
  }
  if (last >= draws)
    fail({}, fmt::format("there is no draw {}; the frame has {}, numbered from 0", last, draws),
         "usage");
  return part;
}

Capture trace_pixel(Renderer& renderer, const Frame& frame, glm::ivec2 pixel) {
  // Scissor draws to the one pixel, to save time. Those before the last copy of the output stay
  // whole, since a shader may read any pixel of the copy.
  Frame narrowed = frame;
  const Target& target = frame.output_target();
  const bool inside =
      pixel.x >= 0 && pixel.y >= 0 && pixel.x < target.width && pixel.y < target.height;
  for (auto step = narrowed.steps.rbegin(); inside && step != narrowed.steps.rend(); ++step) {
    if (const auto* copy = std::get_if<Copy>(&*step); copy != nullptr && frame.is_output(*copy))
      break;
    auto* draw = std::get_if<Draw>(&*step);
    if (draw == nullptr || !frame.is_output(*draw)) continue;
    const Rect old = draw->state.scissor.value_or(Rect{0, 0, target.width, target.height});
    const bool kept = pixel.x >= old.x && pixel.y >= old.y && pixel.x - old.x < old.width &&
                      pixel.y - old.y < old.height;
    draw->state.scissor = {pixel.x, pixel.y, kept ? 1 : 0, 1};
  }
  return renderer.render(narrowed, {.watched_pixel = pixel});
}

void check_drawn(const Frame& frame, const std::string& object) {
  std::map<std::string, bool> names;
  for (const Draw* draw : frame.draws()) {
    if (frame.is_output(*draw)) names[draw->label.object] = is_within(draw->label.object, object);
  }
  if (std::ranges::none_of(names, [](const auto& entry) { return entry.second; }))
    fail({}, fmt::format("no object named '{}' is drawn", object), "usage",
         suggest_key(object, names));
}

Capture count_object(Renderer& renderer, const Frame& frame, const std::string& object) {
  check_drawn(frame, object);
  RenderOptions options{.count = Counting::All};
  for (const Draw* draw : frame.draws())
    options.mapped_draws.push_back(is_within(draw->label.object, object));
  return renderer.render(frame, options);
}

}  // namespace impasto
