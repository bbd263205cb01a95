#include "random_scene.h"

#include <rapidcheck.h>

#include <cstdlib>
#include <sstream>

namespace impasto::test {
namespace {

Rect random_rect(Dice& dice) {
  return {dice.below(24) - 6, dice.below(24) - 6, dice.below(60), dice.below(50)};
}

BlendEquation random_equation(Dice& dice) {
  return {dice.up_to(BlendFactor::OneMinusSrcAlpha), dice.up_to(BlendFactor::OneMinusSrcAlpha),
          dice.up_to(BlendOp::Max)};
}

StencilFace random_face(Dice& dice) {
  const auto op = [&] {
    return dice.one_in(3) ? StencilOp::Keep : dice.up_to(StencilOp::DecrWrap);
  };
  return {dice.up_to(Compare::Always), op(), op(), op()};
}

std::uint8_t random_byte(Dice& dice) { return dice.among({0, 1, 2, 254, 255, dice.below(256)}); }
std::uint8_t random_mask(Dice& dice) { return dice.among({255, 255, 15, dice.below(256)}); }

void random_geometry_state(Dice& dice, RenderState& state) {
  state.cull = dice.among({Cull::Off, Cull::Off, Cull::Back, Cull::Front});
  state.front_face = dice.up_to(Winding::CounterClockwise);
  state.depth_clip = !dice.one_in(5);
  if (dice.one_in(5)) {
    state.offset_factor = dice.among({0.0F, -1.0F, dice.between(-3, 3)});
    state.offset_units = dice.among({0.0F, 1.0F, dice.between(-500, 500)});
  }
  if (dice.one_in(8)) state.viewport = random_rect(dice);
  if (dice.one_in(8)) state.scissor = random_rect(dice);
}

// A draw is the seed of its state, and the seeds of its triangles: shrinking removes either.
using DrawSeeds = std::pair<std::uint32_t, std::vector<std::uint32_t>>;

FlatScene build(const Trial& trial, std::uint32_t seed, const std::vector<DrawSeeds>& draws) {
  Dice dice(seed);
  FlatScene scene{
      {.width = 1 + dice.below(70), .height = 1 + dice.below(50), .format = trial.format}};
  for (int c = 0; c < 4; ++c)
    scene.clear.color[c] = static_cast<float>(dice.below(8)) * 0.125F + 0x1p-6F;
  scene.clear.depth = dice.among({1.0F, 1.0F, 0.75F, 0.5F, 0.0F});
  scene.clear.stencil = random_byte(dice);
  for (const auto& [state_seed, triangle_seeds] : draws) {
    FlatDraw& draw = scene.draws.emplace_back();
    // Neighbours often share a state, so that runs of several draws occur.
    Dice state_dice(state_seed % 3 == 0 ? seed : state_seed);
    trial.style(state_dice, draw);
    for (const std::uint32_t triangle_seed : triangle_seeds) {
      Dice triangle_dice(triangle_seed);
      draw.triangles.push_back(random_triangle(triangle_dice, scene.target));
    }
  }
  return scene;
}

}  // namespace

FlatTriangle random_triangle(Dice& dice, const Target& target) {
  FlatTriangle triangle;
  for (int c = 0; c < 4; ++c)
    triangle.color[c] =
        dice.one_in(8) ? dice.among({0.0F, 1.0F, -0.25F, 1.5F}) : dice.between(0, 1);
  triangle.depth = dice.among({0.25F, 0.5F, dice.between(-0.1F, 1.1F)});
  const int kind = dice.below(6);
  const float reach = dice.among({0.03F, 0.2F, 1.0F, 1.0F, 4.0F});
  const float level = dice.among({-0.5F, 0.0F, 0.5F});
  const glm::vec2 centre{dice.between(-1, 1), dice.between(-1, 1)};
  const glm::vec2 size(target.width, target.height);
  for (glm::vec4& corner : triangle.corners) {
    corner = {centre.x + dice.between(-reach, reach), centre.y + dice.between(-reach, reach),
              dice.between(-1, 1), 1};
    if (kind <= 1) corner.z = level;
    if (kind == 1) {
      for (int c = 0; c < 2; ++c)
        corner[c] =
            (std::floor(corner[c] * 2 + 2) * std::floor(size[c] / 4) + 0.5F) * 2 / size[c] - 1;
    }
    if (kind == 2 || kind == 3) corner *= dice.between(0.2F, 5);
    if (kind == 4) {  // As a perspective camera sees it, and sometimes from behind.
      corner.w = dice.between(-1, 4);
      corner.z = corner.w * 1.2F - 0.66F;
    }
  }
  if (kind == 3)
    triangle.corners[2] =
        triangle.corners[0] * 0.4F + triangle.corners[1] * 0.6F + dice.between(0, 0.02F);
  return triangle;
}

void any_state(Dice& dice, FlatDraw& draw) {
  RenderState& state = draw.state;
  random_geometry_state(dice, state);
  state.depth_test = dice.one_in(2) ? Compare::LEqual : dice.up_to(Compare::Always);
  state.depth_write = dice.one_in(2);
  if (dice.one_in(2)) {
    state.stencil = {random_byte(dice), random_mask(dice), random_mask(dice), random_face(dice),
                     random_face(dice)};
  }
  const auto by_alpha = [&] {
    return dice.among({BlendFactor::Zero, BlendFactor::One, BlendFactor::SrcAlpha,
                       BlendFactor::OneMinusSrcAlpha});
  };
  const int blending = dice.below(5);
  if (blending == 1) state.blend.color = state.blend.alpha = {by_alpha(), by_alpha()};
  if (blending == 2) state.blend.color = state.blend.alpha = random_equation(dice);
  if (blending >= 3) state.blend = {random_equation(dice), random_equation(dice)};
  if (dice.one_in(4)) state.color_mask = dice.among({0, dice.below(16)});
  draw.shading =
      dice.among({Shading::Plain, Shading::Plain, Shading::Discards, Shading::WritesDepth});
}

void opaque_state(Dice& dice, FlatDraw& draw) {
  RenderState& state = draw.state;
  random_geometry_state(dice, state);
  state.depth_test =
      dice.among({Compare::LEqual, Compare::Less, Compare::GEqual, Compare::Greater});
  if (dice.one_in(5)) state.color_mask = 0;
  if (dice.one_in(4))
    state.stencil = {.ref = random_byte(dice), .front = {dice.up_to(Compare::Always)}};
}

void order_free_state(Dice& dice, FlatDraw& draw) {
  RenderState& state = draw.state;
  if (dice.one_in(5)) return;  // Something for the depth test to meet.
  state.depth_write = false;
  const auto commuting = [&] {
    return BlendEquation{dice.up_to(BlendFactor::OneMinusSrcAlpha), BlendFactor::One,
                         dice.among({BlendOp::Add, BlendOp::Add, BlendOp::Min, BlendOp::Max})};
  };
  state.blend = {commuting(), commuting()};
  if (dice.one_in(2)) {
    const StencilOp op = dice.up_to(StencilOp::DecrWrap);
    const StencilOp other = dice.among({op, op, StencilOp::Keep, StencilOp::DecrWrap});
    state.stencil = {random_byte(dice),
                     255,
                     random_mask(dice),
                     {.pass = op},
                     {.depth_fail = other, .pass = other}};
    if (dice.one_in(2)) state.color_mask = 0;
  }
  if (dice.one_in(4)) draw.shading = Shading::Discards;
}

void advanced_state(Dice& dice, FlatDraw& draw) {
  draw.state.depth_test = Compare::Always;
  draw.state.blend.color.op =
      static_cast<BlendOp>(static_cast<int>(BlendOp::Multiply) + dice.below(15));
  if (dice.one_in(4)) draw.state.color_mask = 1 + dice.below(15);
}

testing::AssertionResult holds_for_all(const Trial& trial, const Property& property) {
  const auto seed =
      rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()));
  const auto triangles = rc::gen::resize(24, rc::gen::container<std::vector<std::uint32_t>>(seed));
  const auto draws = rc::gen::resize(
      8, rc::gen::container<std::vector<DrawSeeds>>(rc::gen::pair(seed, triangles)));
  const auto scenes =
      rc::gen::apply([&](std::uint32_t first,
                         const std::vector<DrawSeeds>& rest) { return build(trial, first, rest); },
                     seed, draws);

  const char* chosen = std::getenv("IMPASTO_SEED");
  rc::Random random(chosen != nullptr ? std::stoul(chosen) : 1);
  for (int i = 0; i < trial.scenes; ++i) {
    const rc::Shrinkable<FlatScene> scene = scenes(random.split(), rc::kNominalSize);
    if (property(scene.value())) continue;
    const auto fails = [&](const FlatScene& smaller) { return !property(smaller); };
    const FlatScene smallest = rc::shrinkable::findLocalMin(scene, fails).first;
    return testing::AssertionFailure()
           << property(smallest).message() << "\nscene " << i << ", shrunk:\n"
           << smallest;
  }
  return testing::AssertionSuccess();
}

}  // namespace impasto::test
