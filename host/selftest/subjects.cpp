// The list of the self-test's subjects, and the subjects that need only flat triangles.
#include "subjects.h"

#include <fmt/core.h>

#include <algorithm>

#include "random_scene.h"
#include "reference.h"

namespace impasto::selftest {
namespace {

using namespace reference;

// How to make a subject's random scenes, and the options to draw them with.
struct Recipe {
  Styler style;
  RenderOptions options;
  ColorFormat format = ColorFormat::Rgba8;
  int scenes = 8, draws = 8, triangles = 12;  // `triangles` is for each draw.
  int side = 40;  // Each side of the target is from this up to twice this.
  std::function<void(Dice&, FlatTriangle&)> reshape;
  int samples = 1;
};

FlatScene scene_from(const Recipe& recipe, std::uint32_t seed) {
  Dice dice(seed);
  FlatScene scene{{.width = recipe.side + dice.below(recipe.side),
                   .height = recipe.side + dice.below(recipe.side),
                   .format = recipe.format,
                   .samples = recipe.samples},
                  random_clear(dice)};
  scene.draws.resize(recipe.draws);
  for (FlatDraw& draw : scene.draws) {
    recipe.style(dice, draw);
    for (int i = 0; i < recipe.triangles; ++i) {
      draw.triangles.push_back(random_triangle(dice, scene.target));
      if (recipe.reshape) recipe.reshape(dice, draw.triangles.back());
    }
  }
  return scene;
}

Mismatch hold_to_reference(const Device& device, const Recipe& recipe) {
  for (int seed = 0; seed < recipe.scenes; ++seed) {
    const FlatScene scene = scene_from(recipe, seed);
    const Capture expected = render_reference(scene, recipe.options);
    const Capture actual = device(to_frame(scene), recipe.options);
    Mismatch found = pixel_mismatch(actual, expected);
    if (!found && recipe.options.count != Counting::None) found = count_mismatch(actual, expected);
    if (!found && actual.history != expected.history) found = "the pixel's history differs";
    if (found) return fmt::format("in scene {}, {}", seed, *found);
  }
  return {};
}

// Every set of features is a kernel to compile, so these styles keep to few.
void opaque_color(Dice& dice, FlatDraw& draw) {
  opaque_state(dice, draw);
  draw.state.stencil = {};
  draw.state.color_mask = kMaskRgba;
}

void any_blend(Dice& dice, FlatDraw& draw) {
  plain_blended_state(dice, draw);
  if (draw.state.color_mask == 0) draw.state.color_mask = kMaskRgb;
}

void alpha_blend(Dice& dice, FlatDraw& draw) {
  draw.state.depth_write = false;
  draw.state.blend.color = draw.state.blend.alpha = {
      dice.among({BlendFactor::SrcAlpha, BlendFactor::One}), BlendFactor::OneMinusSrcAlpha};
}

void opaque_or_blended(Dice& dice, FlatDraw& draw) {
  (dice.one_in(2) ? opaque_color : any_blend)(dice, draw);
}

void commuting(Dice& dice, FlatDraw& draw) {
  draw.state.depth_write = false;
  draw.state.blend.color = draw.state.blend.alpha = {BlendFactor::SrcAlpha, BlendFactor::One,
                                                     dice.among({BlendOp::Add, BlendOp::Min})};
  draw.state.stencil = {.front = {.pass = StencilOp::IncrWrap},
                        .back = {.pass = StencilOp::DecrWrap}};
}

void discards_or_writes_depth(Dice& dice, FlatDraw& draw) {
  any_blend(dice, draw);
  draw.shading = dice.among({Shading::Discards, Shading::WritesDepth});
}

Mismatch test_opaque(const Device& device) { return hold_to_reference(device, {opaque_color}); }

// Enough triangles under one depth test that `Auto` shares them between the two paths, in parts.
Mismatch test_mixed_sizes(const Device& device) {
  const auto style = [](Dice& dice, FlatDraw& draw) {
    draw.state.depth_test = dice.among({Compare::Less, Compare::LEqual});
  };
  return hold_to_reference(device, {.style = style,
                                    .options = {.capacities = {.binned_triangles = 32}},
                                    .scenes = 4,
                                    .draws = 2,
                                    .triangles = 120});
}

Mismatch test_counters(const Device& device) {
  return hold_to_reference(device, {any_blend, {.count = Counting::All}});
}

Mismatch test_hidden_fragments(const Device& device) {
  return hold_to_reference(device, {opaque_or_blended, {.count = Counting::All}});
}

Mismatch test_basic_counters(const Device& device) {
  return hold_to_reference(device, {opaque_or_blended, {.count = Counting::Basic}});
}

Mismatch test_blending(const Device& device) {
  const Mismatch found = hold_to_reference(device, {alpha_blend});
  return found ? found : hold_to_reference(device, {any_blend});
}

Mismatch test_order_free(const Device& device) { return hold_to_reference(device, {commuting}); }

Mismatch test_late_tests(const Device& device) {
  return hold_to_reference(device, {discards_or_writes_depth, {.count = Counting::All}});
}

Mismatch test_srgb(const Device& device) {
  return hold_to_reference(device, {opaque_or_blended, {}, ColorFormat::Srgb8});
}

Mismatch test_half_floats(const Device& device) {
  return hold_to_reference(device, {opaque_or_blended, {}, ColorFormat::Rgba16F});
}

Mismatch test_advanced_blending(const Device& device) {
  return hold_to_reference(device, {advanced_state});
}

// A corner goes far out of view, as far as the edges that are cut in doubles.
Mismatch test_clipping(const Device& device) {
  const auto stretch = [](Dice& dice, FlatTriangle& triangle) {
    triangle.corners.at(dice.below(3))[dice.below(3)] *= dice.among({3.0F, -50.0F, 1e3F, 1e6F});
  };
  return hold_to_reference(device, {.style = opaque_or_blended, .reshape = stretch});
}

// Thousands of invocations meet at the same pixels, as they must for a race to show.
Mismatch test_contention(const Device& device) {
  const auto shrink = [](Dice& /*dice*/, FlatTriangle& triangle) {
    for (const int i : {1, 2})
      triangle.corners[i] = triangle.corners[i] * 0.125F + triangle.corners[0] * 0.875F;
    triangle.color *= 0.125F;  // So that sums do not saturate.
  };
  Mismatch found;
  for (const Styler& style : std::vector<Styler>{opaque_color, commuting, any_blend}) {
    if (found) break;
    found = hold_to_reference(
        device, {.style = style, .scenes = 2, .triangles = 1500, .side = 128, .reshape = shrink});
  }
  return found;
}

// Capacities so small that the work must be split in each way, which must not change a pixel.
Mismatch test_overflow(const Device& device) {
  const std::array<Capacities, 3> tight = {
      {{.triangles = 7, .clip_pieces = 1, .binned_triangles = 3, .band_pixels = 1},
       {.spans = 1, .fragments = 2000},
       {.dispatch_steps = 1 << 19}}};
  Mismatch found;
  for (const Capacities& capacities : tight) {
    if (found) break;
    found = hold_to_reference(
        device, {.style = opaque_or_blended, .options = {.capacities = capacities}, .scenes = 2});
  }
  return found;
}

Mismatch test_history(const Device& device) {
  return hold_to_reference(device, {any_blend, {.watched_pixel = glm::ivec2(20, 20)}});
}

// Level layers, drawn in any order and sorted at each pixel, look as they do drawn far to near.
Mismatch test_sorting(const Device& device) {
  FlatScene scene = scene_from({.style = alpha_blend, .draws = 32, .triangles = 1}, 0);
  scene.clear.depth = 1;
  RenderOptions options;
  for (std::uint32_t i = 0; i < scene.draws.size(); ++i) {
    for (glm::vec4& corner : scene.draws[i].triangles[0].corners)
      corner = {corner.x, corner.y, static_cast<float>(i * 13 % 32) / 32, 1};
    options.sort_groups.emplace_back(i);
  }
  const Capture sorted = device(to_frame(scene), options);
  std::ranges::sort(scene.draws, std::greater(),
                    [](const FlatDraw& draw) { return draw.triangles[0].corners[0].z; });
  return pixel_mismatch(sorted, render_reference(scene, {}));
}

// Each number of samples takes a part of the work, since each is a set of kernels to compile.
Mismatch test_multisampling(const Device& device) {
  const auto by_alpha = [](Dice& dice, FlatDraw& draw) {
    any_blend(dice, draw);
    draw.state.alpha_to_coverage = true;
  };
  Mismatch found;
  for (const Recipe& recipe :
       {Recipe{.style = opaque_color, .format = ColorFormat::Rgba16F, .scenes = 3, .samples = 8},
        Recipe{.style = alpha_blend, .format = ColorFormat::Srgb8, .scenes = 3, .samples = 4},
        Recipe{
            .style = by_alpha, .options = {.count = Counting::All}, .scenes = 3, .samples = 2}}) {
    if (!found) found = hold_to_reference(device, recipe);
  }
  return found;
}

// One triangle, which each instance moves and colours, looks as those triangles do drawn in turn.
Mismatch test_instancing(const Device& device) {
  static const auto kProgram = compile_glsl("instances", R"(#version 450
    uniform vec4 corners[3];
    void main() { gl_Position = corners[gl_VertexID]; })",
                                            R"(#version 450
    uniform vec4 paint;
    out vec4 result;
    void main() { result = paint; })");
  const FlatScene scene = scene_from({.style = alpha_blend, .draws = 3, .triangles = 40}, 0);
  Frame frame = to_frame(scene);
  for (std::size_t i = 0; i < scene.draws.size(); ++i) {
    InstanceValues values;
    for (const FlatTriangle& triangle : scene.draws[i].triangles) {
      std::ranges::copy(triangle.corners, std::back_inserter(values["corners"]));
      values["paint"].push_back(triangle.color);
    }
    Draw& draw = std::get<Draw>(frame.steps[i + 1]);
    draw.mesh = std::make_shared<Mesh>(Mesh{{std::vector<glm::vec4>(3)}, {0, 1, 2}});
    draw.program = kProgram;
    draw.instances = static_cast<std::uint32_t>(scene.draws[i].triangles.size());
    draw.instance_values = std::make_shared<InstanceValues>(std::move(values));
  }
  return pixel_mismatch(device(frame, {.capacities = {.triangles = 25}}),
                        render_reference(scene, {}));
}

constexpr Subject kSubjects[] = {
    {.name = "opaque", .test = test_opaque, .brief = true},
    {.name = "counters", .test = test_counters, .brief = true},
    {.name = "mixed_sizes", .test = test_mixed_sizes, .brief = true, .only = MergePath::Auto},
    {"basic_counters", test_basic_counters},
    {"hidden_fragments", test_hidden_fragments},
    {"blending", test_blending},
    {"order_free", test_order_free},
    {"late_tests", test_late_tests},
    {"srgb", test_srgb},
    {"half_floats", test_half_floats},
    {"advanced_blending", test_advanced_blending},
    {"clipping", test_clipping},
    {"contention", test_contention},
    {"overflow", test_overflow},
    {"sampling", test_sampling},
    {"points_and_lines", test_points_and_lines},
    {"geometry", test_geometry},
    {"tessellation", test_tessellation},
    {"multisampling", test_multisampling},
    {"instancing", test_instancing},
    {.name = "history", .test = test_history, .only = MergePath::Tiled},
    {.name = "sorting", .test = test_sorting, .only = MergePath::Tiled},
};

}  // namespace

std::span<const Subject> subjects() { return kSubjects; }

}  // namespace impasto::selftest
