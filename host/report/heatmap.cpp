// Heatmaps: per-pixel counts as colours on a logarithmic scale, with a legend.
#include <fmt/core.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "canvas.h"
#include "color.h"
#include "fail.h"
#include "impasto/chart.h"

namespace impasto {

// A spiral through the Oklab space (Ottosson, 2020) whose lightness rises evenly, from black
// through violet, red and orange to pale yellow. Order can be read from lightness alone, so it
// survives colour blindness and grey printing.
Rgb heat(double level) {
  const double hue = glm::radians(265 + 200 * level);
  const double chroma = 0.17 * std::sqrt(std::sin(glm::radians(165 * level)));
  const glm::dvec3 lab(level == 0 ? 0 : 0.17 + 0.8 * level, chroma * std::cos(hue),
                       chroma * std::sin(hue));
  const glm::dvec3 root = lab * glm::dmat3(1, 0.3963377774, 0.2158037573, 1, -0.1055613458,
                                           -0.0638541728, 1, -0.0894841775, -1.2914855480);
  const glm::dvec3 rgb =
      root * root * root *
      glm::dmat3(4.0767416621, -3.3077115913, 0.2309699292, -1.2684380046, 2.6097574011,
                 -0.3413193965, -0.0041960863, -0.7034186147, 1.7076147010);
  const auto encode = [](double linear) {
    return to_unorm8(static_cast<float>(linear_to_srgb(linear)));
  };
  return {encode(rgb.r), encode(rgb.g), encode(rgb.b)};
}

namespace {

// Logarithmic, so that one layer and two stay apart beside a plume of a hundred.
Rgb color_of(std::uint32_t count, std::uint32_t top) {
  static const auto kLevels = [] {
    std::array<Rgb, 1024> levels{};
    for (std::size_t i = 0; i < levels.size(); ++i)
      levels.at(i) = heat(static_cast<double>(i) / (levels.size() - 1));
    return levels;
  }();
  return kLevels.at(
      std::lround(std::log1p(std::min(count, top)) / std::log1p(top) * (kLevels.size() - 1)));
}

Rgb over_grey(Rgb scene, Rgb heat_color, bool counted) {
  const float grey = glm::dot(glm::vec3(scene), glm::vec3(0.2126F, 0.7152F, 0.0722F));
  return glm::round(glm::mix(glm::vec3(grey), glm::vec3(heat_color), counted ? 0.65F : 0.0F));
}

// The counts that the legend shows: whole numbers from 0 to `top`, about evenly spaced on the
// logarithmic scale.
std::vector<std::uint32_t> legend_counts(std::uint32_t top) {
  constexpr int kSwatches = 10;
  std::vector<std::uint32_t> counts{0};
  for (int left = kSwatches; counts.back() < top; --left) {
    const double last = counts.back() + 1.0;
    const double next = std::round(last * std::pow((top + 1.0) / last, 1.0 / left)) - 1;
    counts.push_back(
        std::max(counts.back() + 1, static_cast<std::uint32_t>(std::min<double>(next, top))));
  }
  return counts;
}

}  // namespace

Chart count_chart(std::span<const std::uint32_t> counts, int width,
                  std::optional<std::uint32_t> fixed_top) {
  const std::uint32_t highest = std::ranges::max(counts);
  const std::uint32_t top = std::max(fixed_top.value_or(std::max(highest, kLeastHeatTop)), 1U);
  Chart chart{blank_picture(width, static_cast<int>(counts.size() / width))};
  std::vector<Rgb> low;  // Nearly every count is small, and a logarithm is slow.
  for (std::uint32_t count = 0; count <= std::min(highest, 1023U); ++count)
    low.push_back(color_of(count, top));
  for (std::size_t i = 0; i < counts.size(); ++i)
    chart.picture.pixels[i] = counts[i] < low.size() ? low[counts[i]] : color_of(counts[i], top);
  for (const std::uint32_t count : legend_counts(top)) {
    chart.legend.push_back(
        {color_of(count, top),
         (count < 10000 ? std::to_string(count) : fmt::format("{}k", count / 1000)) +
             (count == top && highest > top ? "+" : "")});
  }
  return chart;
}

Chart heat_chart(const Capture& capture, Counter counter, const HeatmapOptions& options) {
  const std::vector<std::uint32_t>& counts = capture.counts[counter];
  if (counts.empty())
    fail({}, fmt::format("'{}' was not counted for each pixel", name_of(counter)), "usage");
  Chart chart = count_chart(counts, capture.width, options.top);
  chart.caption = fmt::format("{}: fragments per pixel{}", name_of(counter),
                              options.subject.empty() ? "" : " of " + options.subject);
  const Picture scene = options.overlay ? color_picture(capture, options.linear) : Picture{};
  for (std::size_t i = 0; i < scene.pixels.size(); ++i)
    chart.picture.pixels[i] = over_grey(scene.pixels[i], chart.picture.pixels[i], counts[i] > 0);
  return chart;
}

Picture heatmap(const Capture& capture, Counter counter, const HeatmapOptions& options) {
  return with_legend(heat_chart(capture, counter, options));
}

}  // namespace impasto
