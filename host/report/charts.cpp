// Depth, stencil and sort errors as charts, and any chart's legend.
#include <fmt/core.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "canvas.h"
#include "impasto/chart.h"

namespace impasto {
namespace {

constexpr std::uint32_t kFarthest = (1U << 24) - 1;

// Turns a stored depth back into distance along the camera's view; with no camera, into 0 to 1.
double distance_of(std::uint32_t depth, const std::optional<Camera>& camera) {
  const double share = static_cast<double>(depth) / kFarthest;
  if (!camera) return share;
  const double first = camera->near_plane;
  const double last = camera->far_plane;
  return camera->orthographic_size ? first + share * (last - first)
                                   : first * last / (last - share * (last - first));
}

Rgb depth_grey(double share) { return Rgb(static_cast<std::uint8_t>(255.5 - 215 * share)); }

// Steps of the golden angle keep the hues of neighbouring values far apart.
Rgb stencil_color(std::uint8_t value) {
  if (value == 0) return Rgb(0);
  const glm::vec3 phase =
      glm::radians(137.508F * static_cast<float>(value) + glm::vec3(0, 120, 240));
  return glm::round(160.0F + 90.0F * glm::cos(phase));
}

}  // namespace

Chart depth_chart(const Capture& capture, const std::optional<Camera>& camera) {
  constexpr int kSteps = 5;
  std::uint32_t low = kFarthest;
  std::uint32_t high = 0;
  for (const std::uint32_t depth : capture.depth) {
    low = std::min(low, depth);
    if (depth < kFarthest) high = std::max(high, depth);
  }
  const double nearest = distance_of(low, camera);
  const double span = high > low ? distance_of(high, camera) - nearest : 0;
  Chart chart{blank_picture(capture.width, capture.height),
              camera ? "depth: distance along the view" : "depth: from 0 to 1"};
  std::ranges::transform(capture.depth, chart.picture.pixels.begin(), [&](std::uint32_t depth) {
    if (depth == kFarthest) return Rgb(0);
    return depth_grey(span > 0 ? (distance_of(depth, camera) - nearest) / span : 0);
  });
  for (int i = 0; i <= (span > 0 ? kSteps : 0) && low < kFarthest; ++i) {
    const double share = static_cast<double>(i) / kSteps;
    chart.legend.push_back({depth_grey(share), fmt::format("{:.4g}", nearest + share * span)});
  }
  chart.legend.push_back({Rgb(0), "far"});
  return chart;
}

Chart stencil_chart(const Capture& capture) {
  constexpr std::size_t kMostSwatches = 16;
  std::array<std::optional<Rgb>, 256> colors;
  Chart chart{blank_picture(capture.width, capture.height), "stencil: the stored value"};
  std::ranges::transform(capture.stencil, chart.picture.pixels.begin(), [&](std::uint8_t value) {
    std::optional<Rgb>& color = colors.at(value);
    if (!color) color = stencil_color(value);
    return *color;
  });
  for (std::size_t value = 0; value < colors.size(); ++value) {
    if (colors.at(value)) chart.legend.push_back({*colors.at(value), std::to_string(value)});
  }
  if (chart.legend.size() > kMostSwatches) {
    chart.caption += fmt::format("; the lowest {} of {}", kMostSwatches, chart.legend.size());
    chart.legend.resize(kMostSwatches);
  }
  return chart;
}

Chart sort_error_chart(const Capture& drawn, const SortErrors& errors, bool linear) {
  constexpr Rgb kWrong{255, 0, 255};
  Chart chart{color_picture(drawn, linear),
              "sort errors: where far-to-near order changes the colour",
              {{Rgb(96), "right"}, {kWrong, "wrong"}}};
  for (std::size_t i = 0; i < errors.mask.size(); ++i) {
    Rgb& pixel = chart.picture.pixels.at(i);
    const auto grey = static_cast<std::uint8_t>((pixel.r + 2 * pixel.g + pixel.b) / 6);
    pixel = errors.mask[i] ? kWrong : Rgb(grey);
  }
  return chart;
}

Picture with_legend(const Chart& chart) {
  constexpr int kLeastWidth = 320;
  if (chart.caption.empty() && chart.legend.empty()) return chart.picture;
  const int top = chart.picture.height;
  const int width = std::max(chart.picture.width, kLeastWidth);
  const int size = std::max(width / 70, 13);
  const int margin = size / 2;
  Picture picture = blank_picture(width, top + (chart.legend.empty() ? size * 2 : size * 9 / 2));
  paste(picture, chart.picture, 0, 0);
  write_text(picture, chart.caption, margin, top + margin, size);
  int left = margin;
  for (const auto& [color, label] : chart.legend) {
    const int step = std::min((width - size) / static_cast<int>(chart.legend.size()), size * 7);
    fill(picture, {left, top + size * 2, step - 2, size}, color);
    write_text(picture, label, left + (step - 2 - text_width(label, size)) / 2, top + size * 13 / 4,
               size);
    left += step;
  }
  return picture;
}

}  // namespace impasto
