#include "random_scene.h"

#include <cmath>

namespace impasto::reference {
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

}  // namespace

Clear random_clear(Dice& dice) {
  Clear clear;
  for (int c = 0; c < 4; ++c) clear.color[c] = static_cast<float>(dice.below(8)) * 0.125F + 0x1p-6F;
  clear.depth = dice.among({1.0F, 1.0F, 0.75F, 0.5F, 0.0F});
  clear.stencil = random_byte(dice);
  return clear;
}

FlatTriangle random_triangle(Dice& dice, const Target& target) {
  FlatTriangle triangle;
  for (int c = 0; c < 4; ++c)
    triangle.color[c] =
        dice.one_in(8) ? dice.among({0.0F, 1.0F, -0.25F, 1.5F}) : dice.between(0, 1);
  triangle.depth = dice.among({0.25F, 0.5F, dice.between(-0.1F, 1.1F)});
  // 0 is level, for ties in depth; 1 is level with corners on pixel centres; 2 has varying w; 3 is
  // a sliver; 4 is in perspective; 5 is plain.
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

void plain_blended_state(Dice& dice, FlatDraw& draw) {
  any_state(dice, draw);
  draw.shading = Shading::Plain;
  draw.state.stencil.back.pass = StencilOp::IncrWrap;
  draw.state.blend.alpha.op = BlendOp::Max;
}

void mixed_state(Dice& dice, FlatDraw& draw) {
  if (dice.one_in(2)) return plain_blended_state(dice, draw);
  opaque_state(dice, draw);
  draw.state.stencil = {};
}

Styler masking(Styler style) {
  return [style = std::move(style)](Dice& dice, FlatDraw& draw) {
    style(dice, draw);
    draw.state.alpha_to_coverage = dice.one_in(3);
    if (dice.one_in(4)) draw.shading = Shading::WritesCoverage;
  };
}

}  // namespace impasto::reference
