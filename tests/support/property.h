// A check over many random scenes, which shrinks its failures.
#pragma once

#include "checks.h"
#include "random_scene.h"

namespace impasto::test {

struct Trial {
  Styler style = any_state;
  ColorFormat format = ColorFormat::Rgba8;
  int scenes = 100;
  int samples = 1;
};

using Property = std::function<testing::AssertionResult(const FlatScene&)>;

// A failure is shrunk to few draws and triangles, and printed whole. IMPASTO_SEED picks other
// scenes.
testing::AssertionResult holds_for_all(const Trial& trial, const Property& property);

// Opaque under Less or LEqual, so that draws share runs which reject by depth.
inline void nearest_wins(Dice& dice, FlatDraw& draw) {
  draw.state.depth_test = dice.one_in(4) ? Compare::Less : Compare::LEqual;
}

}  // namespace impasto::test
