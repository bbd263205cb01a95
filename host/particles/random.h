// The simulation's random numbers. They are the same on every machine, and are not Unity's.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

namespace impasto {

inline constexpr float kTurn = glm::two_pi<float>();

/// SplitMix64, which gives good numbers from any seed.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }
  /// In [0, 1), from as many bits as a float holds exactly.
  float unit() { return static_cast<float>(bits() >> 40) * 0x1p-24F; }
  glm::vec3 in_cube() { return {unit(), unit(), unit()}; }
  /// Spread evenly over the directions whose y is at least `least_y`.
  glm::vec3 direction(float least_y = -1) {
    const float y = glm::mix(least_y, 1.0F, unit());
    const float angle = unit() * kTurn;
    const float across = std::sqrt(std::max(1 - y * y, 0.0F));
    return {across * std::cos(angle), y, across * std::sin(angle)};
  }

 private:
  std::uint64_t state_;
};

inline std::uint64_t mixed(std::uint64_t seed, std::uint64_t value) {
  return Random(Random(seed).bits() ^ value).bits();
}

/// What a particle draws numbers for. Each use has a stream of its own, so that a particle keeps
/// its draw for all its life, and turning one module on changes no other's.
enum class Use : std::uint8_t {
  Lifetime,
  Speed,
  Size,
  Rotation,
  Color,
  Gravity,
  Shape,
  Velocity,
  Orbit,
  Force,
  Limit,
  Noise,
  SizeOverLife,
  SizeBySpeed,
  Spin,
  SpinBySpeed,
  ColorOverLife,
  ColorBySpeed,
  Frame,
  Trail,
  Collision,
  Flip,
  Mesh,
  Custom,
  Stable
};

inline Random random_for(std::uint64_t seed, Use use) {
  return Random(mixed(seed, static_cast<std::uint64_t>(use)));
}

}  // namespace impasto
