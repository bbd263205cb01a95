// Seeded random geometry under random states.
#pragma once

#include <functional>
#include <random>

#include "flat_scene.h"

namespace impasto::reference {

// Random numbers that are the same on every platform. The standard distributions differ between
// libraries, so only the engine is used.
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

Clear random_clear(Dice& dice);

// Favours hard cases: large and tiny triangles, slivers, ties in depth, edges through pixel
// centres, and triangles that need clipping.
FlatTriangle random_triangle(Dice& dice, const Target& target);

// Each fills in a draw's state and shading.
using Styler = std::function<void(Dice&, FlatDraw&)>;
void any_state(Dice& dice, FlatDraw& draw);
void opaque_state(Dice& dice, FlatDraw& draw);
// Stencil counting and blends that commute, and states that just fail to be order-free.
void order_free_state(Dice& dice, FlatDraw& draw);
void advanced_state(Dice& dice, FlatDraw& draw);
// Always blended, and always with one program, so that these draws need few kernel variants.
void plain_blended_state(Dice& dice, FlatDraw& draw);
// Either `plain_blended_state`, or opaque with no stencil.
void mixed_state(Dice& dice, FlatDraw& draw);
// The style, with alpha to coverage or a written coverage in some draws.
Styler masking(Styler style);

}  // namespace impasto::reference
