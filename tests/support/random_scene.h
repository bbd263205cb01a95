// Seeded random geometry under random states, and a property check that shrinks its failures.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "flat_scene.h"

namespace impasto::test {

// The standard distributions differ between libraries; the engine does not.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}
  int below(int count) { return static_cast<int>(engine_() % count); }
  bool one_in(int count) { return below(count) == 0; }
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24F;
  }
  template <typename T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }
  template <typename Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(below(static_cast<int>(last) + 1));
  }

 private:
  std::mt19937 engine_;
};

// Large and tiny ones, slivers, ties in depth, edges through pixel centres, and clipped ones.
FlatTriangle random_triangle(Dice& dice, const Target& target);

// Each fills in a draw's state and shading.
using Styler = std::function<void(Dice&, FlatDraw&)>;
void any_state(Dice& dice, FlatDraw& draw);
void opaque_state(Dice& dice, FlatDraw& draw);
// Stencil counting and commuting blends, and near misses of them.
void order_free_state(Dice& dice, FlatDraw& draw);
void advanced_state(Dice& dice, FlatDraw& draw);

struct Trial {
  Styler style = any_state;
  ColorFormat format = ColorFormat::Rgba8;
  int scenes = 100;
};

using Property = std::function<testing::AssertionResult(const FlatScene&)>;

// A failure is shrunk to few draws and triangles, and printed whole. IMPASTO_SEED picks other
// scenes.
testing::AssertionResult holds_for_all(const Trial& trial, const Property& property);

}  // namespace impasto::test
