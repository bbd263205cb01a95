#include "drawing.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/glm.hpp>

namespace impasto::viewer {
namespace {

bool native_counts(Counter counter) {
  return counter == Counter::Rasterized || counter == Counter::Shaded || counter == Counter::Passed;
}

// The left of one capture with the right of another, so that both are charted on one scale.
Capture joined(const Capture& left, Capture right, int columns) {
  const auto join = [&](const auto& from, auto& to) {
    const std::size_t each = to.size() / right.pixel_count();
    for (int y = 0; y < right.height && each > 0; ++y)
      std::copy_n(&from[left.index(0, y) * each], columns * each, &to[right.index(0, y) * each]);
  };
  join(left.color, right.color);
  join(left.depth, right.depth);
  join(left.stencil, right.stencil);
  for (std::size_t c = 0; c < kPixelCounterCount; ++c) join(left.counts[c], right.counts[c]);
  return right;
}

Chart difference_chart(const Capture& a, const Capture& b, const Look& look, bool linear) {
  std::vector<std::uint32_t> steps(a.pixel_count());
  const auto subtract = [&](const auto& first, const auto& second) {
    for (std::size_t i = 0; i < steps.size(); ++i)
      steps[i] = std::max(first[i], second[i]) - std::min(first[i], second[i]);
  };
  std::string what = "colour, in steps of 1/255";
  if (look.channel == Channel::Depth) {
    subtract(a.depth, b.depth);
    what = "depth, in steps of 24 bits";
  } else if (look.channel == Channel::Stencil) {
    subtract(a.stencil, b.stencil);
    what = "stencil";
  } else if (look.channel == Channel::Heatmap) {
    subtract(a.counts[look.counter], b.counts[look.counter]);
    what = name_of(look.counter);
  } else {
    std::ranges::transform(color_picture(a, linear).pixels, color_picture(b, linear).pixels,
                           steps.begin(), [](Rgb first, Rgb second) {
                             const glm::ivec3 change =
                                 glm::abs(glm::ivec3(first) - glm::ivec3(second));
                             return std::max({change.r, change.g, change.b});
                           });
  }
  Chart chart = count_chart(steps, a.width);
  chart.caption = "compute against native: " + what;
  return chart;
}

std::string verdict(const Comparison& c) {
  return fmt::format(
      "The backends {}. Pixels beyond the tolerance: {} in colour, {} in depth, {} in stencil.",
      c.match ? "match" : "differ", c.color.differing, c.depth.differing, c.stencil.differing);
}

}  // namespace

Drawing::Drawing(Renderer& renderer, MergePath merge, Frame frame, std::optional<Camera> camera,
                 bool linear)
    : renderer_(renderer),
      merge_(merge),
      frame_(std::move(frame)),
      camera_(camera),
      linear_(linear) {}

Drawing Drawing::until(std::size_t last) const {
  Frame part = until_draw(frame_, last);
  part.output = part.draws().back()->target;
  const bool from_light = part.output_target().name == "shadow_map";
  return {renderer_, merge_, std::move(part), from_light ? std::nullopt : camera_, linear_};
}

std::shared_ptr<const Capture> Drawing::counted() {
  if (!counted_)
    counted_ = std::make_shared<Capture>(
        renderer_.render(frame_, {.merge = merge_, .count = Counting::All, .any_state = true}));
  return counted_;
}

// The compute capture to set beside the native one. It is drawn with the driver's own rounding and
// samples, as `compare` draws it.
const Capture& Drawing::matched() {
  if (matched_) return *matched_;
  const bool is_plain = std::ranges::all_of(frame_.targets, [](const Target& target) {
    return target.samples == 1 && target.format != ColorFormat::Rgba16F;
  });
  const Arithmetic own = renderer_.native_arithmetic();
  const bool usual =
      is_plain && own.rounding == Arithmetic{}.rounding && own.offset == Arithmetic{}.offset;
  matched_ =
      usual ? counted()
            : std::make_shared<Capture>(renderer_.render(
                  with_native_samples(frame_, renderer_.device()),
                  {.merge = merge_, .count = Counting::All, .arithmetic = own, .any_state = true}));
  return *matched_;
}

std::shared_ptr<const Capture> Drawing::native(bool with_counts) {
  if (!native_ || (with_counts && native_->counts[Counter::Shaded].empty())) {
    native_ = std::make_shared<Capture>(
        renderer_.render(with_native_samples(frame_, renderer_.device()),
                         {.backend = Backend::Native, .native_pixel_counts = with_counts}));
  }
  return native_;
}

Chart Drawing::chart_of(const Capture& capture, const Look& look) const {
  switch (look.channel) {
    case Channel::Depth: return depth_chart(capture, camera_);
    case Channel::Stencil: return stencil_chart(capture);
    case Channel::Heatmap:
      return heat_chart(capture, look.counter, {look.top, look.overlay, linear_});
    default: return {color_picture(capture, linear_)};
  }
}

Display Drawing::sort_errors() {
  constexpr std::size_t kMostPairs = 3;
  if (!sort_errors_) sort_errors_ = find_sort_errors(renderer_, frame_, *counted());
  const std::vector<SortPair>& pairs = sort_errors_->pairs;
  Display display{sort_error_chart(*counted(), *sort_errors_, linear_), counted()};
  display.notes = {fmt::format("Pixels in the wrong order: {}", sort_errors_->pixels)};
  for (const SortPair& pair : std::span(pairs).first(std::min(pairs.size(), kMostPairs))) {
    display.notes.push_back(fmt::format("{} against {}: {}", pair.objects[0],
                                        pair.same_object ? "itself" : pair.objects[1],
                                        pair.pixels));
  }
  if (pairs.size() > kMostPairs)
    display.notes.push_back(fmt::format("'impasto analyze' lists all {} pairs", pairs.size()));
  return display;
}

Display Drawing::with_native(const Look& look) {
  const bool counts = look.channel == Channel::Heatmap;
  Display display{.capture = native(counts), .source = look.source};
  if (counts)
    display.notes.emplace_back(
        "Native counts are too high for a pass that discards and writes depth or stencil, or sets "
        "its own depth.");
  if (look.source == Source::Difference) {
    display.chart = difference_chart(matched(), *display.capture, look, linear_);
    display.notes.push_back(verdict(compare(frame_, matched(), *display.capture)));
    display.capture = nullptr;
    return display;
  }
  if (look.source == Source::Split) {
    const float share = std::clamp(look.split, 0.0F, 1.0F);
    const auto columns =
        static_cast<int>(std::lround(share * static_cast<float>(display.capture->width)));
    display.capture = std::make_shared<Capture>(joined(matched(), *display.capture, columns));
  }
  display.chart = chart_of(*display.capture, look);
  return display;
}

Display Drawing::display(const Look& look) {
  std::optional<std::string> refusal;
  if (look.source != Source::Compute) {
    if (look.channel == Channel::SortErrors) {
      refusal = "only the compute backend can find sort errors";
    } else if (look.channel == Channel::Heatmap && !native_counts(look.counter)) {
      refusal = "the native backend counts only rasterized, shaded and passed";
    } else {
      try {
        return with_native(look);
      } catch (const Error& error) {
        if (error.kind() != ErrorKind::Unsupported) throw;
        refusal = error.diagnostic().message;
      }
    }
  }
  Display display = look.channel == Channel::SortErrors
                        ? sort_errors()
                        : Display{chart_of(*counted(), look), counted()};
  display.refusal = refusal;
  return display;
}

// Finds the draws that cover the pixel by counting under a scissor, which needs only kernels that
// are compiled already.
std::vector<bool> Drawing::draws_behind(glm::ivec2 pixel) const {
  Frame narrowed = frame_;
  for (Step& step : narrowed.steps) {
    if (auto* draw = std::get_if<Draw>(&step); draw != nullptr && frame_.is_output(*draw))
      draw->state.scissor = {pixel.x, pixel.y, 1, 1};
  }
  const Capture capture =
      renderer_.render(narrowed, {.merge = merge_, .count = Counting::All, .any_state = true});
  std::vector<bool> needed;
  for (const Step& step : frame_.steps) {
    if (const auto* copy = std::get_if<Copy>(&step); copy != nullptr && frame_.is_output(*copy))
      needed.assign(needed.size(), true);  // A shader may read any pixel of the copy.
    if (const auto* draw = std::get_if<Draw>(&step)) {
      needed.push_back(!frame_.is_output(*draw) ||
                       capture.draws.at(needed.size()).counts[Counter::Rasterized] > 0);
    }
  }
  return needed;
}

// Tracing compiles a new kernel for each shader, so it gets only the draws that it needs.
History Drawing::history(glm::ivec2 pixel) {
  const std::vector<bool> needed = draws_behind(pixel);
  Frame few = frame_;
  few.steps.clear();
  std::vector<std::uint32_t> numbers;  // In the whole frame.
  std::uint32_t next = 0;
  for (const Step& step : frame_.steps) {
    if (std::holds_alternative<Draw>(step)) {
      const std::uint32_t number = next++;
      if (!needed[number]) continue;
      numbers.push_back(number);
    }
    few.steps.push_back(step);
  }
  Capture traced = trace_pixel(renderer_, few, pixel);
  for (FragmentRecord& fragment : traced.history) fragment.draw = numbers.at(fragment.draw);
  std::vector<std::string> accounts = history_accounts(frame_, traced, pixel);
  History history{pixel, traced.format, std::move(traced.history)};
  history.accounts = std::move(accounts);
  return history;
}

}  // namespace impasto::viewer
