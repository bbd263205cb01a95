#include "curve_reader.h"

#include <fmt/core.h>

#include <algorithm>

namespace impasto {
namespace {

// An infinite lifetime is common. It is kept finite, so that arithmetic on it is safe.
constexpr float kLargest = 1e9F;

}  // namespace

Curve read_curve(const Field& field) {
  Curve curve;
  for (const Field& entry : field["m_Curve"].children()) {
    Curve::Key key{entry["time"].number(0, -kLargest, kLargest),
                   entry["value"].number(0, -kLargest, kLargest), entry["inSlope"].number(),
                   entry["outSlope"].number()};
    const std::int64_t weighted = entry["weightedMode"].integer();  // Bit 0 is in, and bit 1 out.
    if ((weighted & 1) != 0) key.in_weight = entry["inWeight"].number(key.in_weight, 0, 1);
    if ((weighted & 2) != 0) key.out_weight = entry["outWeight"].number(key.out_weight, 0, 1);
    curve.keys.push_back(key);
  }
  std::ranges::stable_sort(curve.keys, {}, &Curve::Key::time);
  return curve;
}

Gradient read_gradient(const Field& field) {
  constexpr int kMostKeys = 8;
  constexpr float kEnd = 65535;
  if (!field) return {};
  // Each `keyN` holds a colour key and an alpha key, which have times of their own.
  const auto keys = [&](const char* count, char list) {
    std::vector<Gradient::Key> found;
    for (int i = 0; i < field[count].integer(2, 0, kMostKeys); ++i) {
      const glm::vec4 color = field[fmt::format("key{}", i)].color(glm::vec4(1));
      found.push_back({field[fmt::format("{}time{}", list, i)].number(0, 0, kEnd) / kEnd,
                       list == 'a' ? glm::vec3(color.a) : color});
    }
    std::ranges::stable_sort(found, {}, &Gradient::Key::time);
    return found;
  };
  return {keys("m_NumColorKeys", 'c'), keys("m_NumAlphaKeys", 'a'), field["m_Mode"].integer() == 1};
}

ParticleCurve read_particle_curve(const Field& field, float otherwise) {
  enum class State { Constant, Curve, TwoCurves, TwoConstants };
  if (!field.is_map()) return field.number(otherwise, -kLargest, kLargest);
  ParticleCurve curve(field["scalar"].number(otherwise, -kLargest, kLargest));
  const State state = field["minMaxState"].choice(State::Constant, State::TwoConstants);
  if (state == State::Curve || state == State::TwoCurves)
    curve.high_curve = read_curve(field["maxCurve"]);
  if (state == State::TwoCurves) curve.low_curve = read_curve(field["minCurve"]);
  if (state == State::TwoConstants && field["minScalar"]) {
    curve.low = field["minScalar"].number(0, -kLargest, kLargest);
  } else if (state == State::TwoConstants) {  // Older files keep them in the curves.
    curve.low *= read_curve(field["minCurve"]).at(0);
    curve.high *= read_curve(field["maxCurve"]).at(0);
  }
  return curve;
}

ParticleGradient read_particle_gradient(const Field& field) {
  enum class State { Color, Gradient, TwoColors, TwoGradients, RandomColor };
  const auto constant = [&](const char* key) {
    return even_gradient({field[key].color(glm::vec4(1))});
  };
  switch (field["minMaxState"].choice(State::Color, State::RandomColor)) {
    case State::Color: return {constant("maxColor")};
    case State::Gradient: return {read_gradient(field["maxGradient"])};
    case State::TwoColors: return {constant("maxColor"), constant("minColor")};
    case State::TwoGradients:
      return {read_gradient(field["maxGradient"]), read_gradient(field["minGradient"])};
    default: return {read_gradient(field["maxGradient"]), {}, true};
  }
}

}  // namespace impasto
