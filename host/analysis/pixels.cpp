#include "pixels.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace impasto {

double color_difference(const glm::vec4& a, const glm::vec4& b, int channels) {
  double worst = 0;
  for (int c = 0; c < channels; ++c) {
    if (a[c] == b[c] || (std::isnan(a[c]) && std::isnan(b[c]))) continue;
    const double steps = 255 * std::abs(static_cast<double>(a[c]) - b[c]) /
                         std::max({1.0F, std::abs(a[c]), std::abs(b[c])});
    // Rounding drops the floats' error, so that a whole number of steps compares as exactly that.
    worst = std::max(worst, std::isfinite(steps) ? std::round(steps * 4096) / 4096 : 255);
  }
  return worst;
}

std::vector<bool> changed_pixels(const Capture& a, const Capture& b, double steps) {
  std::vector<bool> changed(a.pixel_count());
  const std::size_t bytes = a.color.size() / a.pixel_count();
  const auto width = static_cast<std::size_t>(a.width);
  for (std::size_t row = 0; row < changed.size(); row += width) {
    if (std::memcmp(&a.color[row * bytes], &b.color[row * bytes], width * bytes) == 0) continue;
    for (std::size_t i = row; i < row + width; ++i) {
      changed[i] = std::memcmp(&a.color[i * bytes], &b.color[i * bytes], bytes) != 0 &&
                   color_difference(a.color_at(i), b.color_at(i), 3) > steps;
    }
  }
  return changed;
}

}  // namespace impasto
