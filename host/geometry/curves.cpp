#include "curves.h"

#include <algorithm>
#include <cmath>

namespace impasto {
namespace {

float bezier(float a, float b, float c, float d, float t) {
  const float s = 1 - t;
  return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

// The value at the share `t` of the way between two keys. Weights bend the time axis too, and the
// curve's own parameter is then found by bisection.
float between(const Curve::Key& a, const Curve::Key& b, float t) {
  if (!std::isfinite(a.out_slope + b.in_slope)) return a.value;
  const float span = b.time - a.time;
  if (a.out_weight != Curve::Key{}.out_weight || b.in_weight != Curve::Key{}.in_weight) {
    const float wanted = t;
    t = 0.5F;
    for (float step = 0.25F; step > 1e-5F; step /= 2)
      t += bezier(0, a.out_weight, 1 - b.in_weight, 1, t) < wanted ? step : -step;
  }
  return bezier(a.value, a.value + a.out_slope * span * a.out_weight,
                b.value - b.in_slope * span * b.in_weight, b.value, t);
}

glm::vec3 value_at(const std::vector<Gradient::Key>& keys, float time, bool stepped) {
  if (keys.empty()) return glm::vec3(1);
  const auto next =
      std::ranges::find_if(keys, [&](const Gradient::Key& key) { return key.time > time; });
  if (next == keys.end()) return keys.back().value;
  if (next == keys.begin() || stepped) return next->value;
  return glm::mix(next[-1].value, next->value,
                  (time - next[-1].time) / (next->time - next[-1].time));
}

float even_time(std::size_t index, std::size_t count) {
  return static_cast<float>(index) / static_cast<float>(std::max<std::size_t>(count - 1, 1));
}

}  // namespace

float Curve::at(float time) const {
  if (keys.empty()) return 1;
  const auto next = std::ranges::find_if(keys, [&](const Key& key) { return key.time > time; });
  if (next == keys.end()) return keys.back().value;
  if (next == keys.begin()) return next->value;
  return between(next[-1], *next, (time - next[-1].time) / (next->time - next[-1].time));
}

Curve even_curve(const std::vector<float>& values) {
  Curve curve;
  for (std::size_t i = 0; i < values.size(); ++i) {
    curve.keys.push_back({even_time(i, values.size()), values[i]});
    if (i > 0) {
      curve.keys[i].in_slope = curve.keys[i - 1].out_slope =
          (values[i] - values[i - 1]) / even_time(1, values.size());
    }
  }
  return curve;
}

glm::vec4 Gradient::at(float time) const {
  return {value_at(colors, time, stepped), value_at(alphas, time, stepped).x};
}

Gradient even_gradient(const std::vector<glm::vec4>& colors) {
  Gradient gradient;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    gradient.colors.push_back({even_time(i, colors.size()), colors[i]});
    gradient.alphas.push_back({even_time(i, colors.size()), glm::vec3(colors[i].a)});
  }
  return gradient;
}

}  // namespace impasto
