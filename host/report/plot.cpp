// Line plots.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "canvas.h"

namespace impasto {
namespace {

constexpr int kWidth = 900, kHeight = 500, kText = 15;
constexpr Rect kArea{70, 70, 800, 370};  // The part of the picture inside the axes.
constexpr Rgb kGrid{56, 56, 64};

// Okabe and Ito's colours, which stay apart under colour blindness.
constexpr std::array<Rgb, 7> kLines = {{{230, 159, 0},
                                        {86, 180, 233},
                                        {0, 158, 115},
                                        {240, 228, 66},
                                        {204, 121, 167},
                                        {213, 94, 0},
                                        {0, 114, 178}}};

// Chooses round ticks that span the values: powers of 2 or 10 on a logarithmic axis, and otherwise
// steps of 1, 2 or 5 times a power of 10.
class Axis {
 public:
  Axis(double low, double high, bool logarithmic) : logarithmic_(logarithmic) {
    if (!(high > low)) high = logarithmic ? low * 2 : low + 1;
    if (logarithmic) {
      const double base = high / low > 300 ? 10 : 2;
      for (double power = std::floor(std::log(low) / std::log(base) + 1e-9);
           ticks.empty() || ticks.back() < high; ++power)
        ticks.push_back(std::pow(base, power));
      return;
    }
    const double unit = std::pow(10, std::floor(std::log10((high - low) / 4)));
    const double step = unit * ((high - low) / unit > 20 ? 5 : (high - low) / unit > 10 ? 2 : 1);
    for (double i = std::floor(low / step); ticks.empty() || ticks.back() < high - step / 1000; ++i)
      ticks.push_back(i * step);
  }

  // Where the value lies, from 0 at the first tick to 1 at the last.
  double place(double value) const {
    return (scaled(value) - scaled(ticks.front())) / (scaled(ticks.back()) - scaled(ticks.front()));
  }

  std::vector<double> ticks;

 private:
  double scaled(double value) const { return logarithmic_ ? std::log(value) : value; }
  bool logarithmic_;
};

}  // namespace

Picture plot_picture(const Plot& plot) {
  Picture picture = blank_picture(kWidth, kHeight);
  write_text(picture, plot.title, 12, 10, kText + 3);
  glm::dvec2 low(HUGE_VAL, plot.logarithmic ? HUGE_VAL : 0);
  glm::dvec2 high(-HUGE_VAL);
  for (const Series& series : plot.series) {
    for (const glm::dvec2& point : series.points) {
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
  }
  if (low.x > high.x || (plot.logarithmic && std::min(low.x, low.y) <= 0)) return picture;
  const Axis x(low.x, high.x, plot.logarithmic);
  const Axis y(low.y, high.y, plot.logarithmic);
  const auto place = [&](glm::dvec2 point) {
    return glm::dvec2(kArea.x + x.place(point.x) * kArea.width,
                      kArea.y + (1 - y.place(point.y)) * kArea.height);
  };
  const auto centred = [&](const std::string& text, int middle, int top) {
    write_text(picture, text, middle - text_width(text, kText) / 2, top, kText);
  };

  for (const double tick : x.ticks) {
    const auto left = static_cast<int>(place({tick, high.y}).x);
    fill(picture, {left, kArea.y, 1, kArea.height}, kGrid);
    centred(fmt::format("{:g}", tick), left, kArea.y + kArea.height + 8);
  }
  for (const double tick : y.ticks) {
    const auto top = static_cast<int>(place({high.x, tick}).y);
    const std::string label = fmt::format("{:g}", tick);
    fill(picture, {kArea.x, top, kArea.width, 1}, kGrid);
    write_text(picture, label, kArea.x - 10 - text_width(label, kText), top - kText / 2, kText);
  }
  centred(plot.x_label, kArea.x + kArea.width / 2, kHeight - kText - 12);
  write_text(picture, plot.y_label, 12, 40, kText);

  int key = 12 + text_width(plot.y_label, kText) + 30;
  for (std::size_t s = 0; s < plot.series.size(); ++s) {
    const auto& [name, points] = plot.series[s];
    const Rgb color = kLines.at(s % kLines.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      stroke(picture, place(points[i > 0 ? i - 1 : 0]), place(points[i]), 1, color);
      if (points.size() < 100) stroke(picture, place(points[i]), place(points[i]), 3, color);
    }
    if (name.empty()) continue;
    stroke(picture, {key, 47}, {key + 10, 47}, 3, color);
    write_text(picture, name, key + 18, 40, kText);
    key += text_width(name, kText) + 36;
  }
  if (plot.mark) stroke(picture, place(*plot.mark), place(*plot.mark), 6, kInk);
  return picture;
}

}  // namespace impasto
