// Sort errors, what-ifs, and the counts that depend on a whole frame.
#include "impasto/explain.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "impasto/report.h"
#include "workspace.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;

constexpr std::uint64_t kAll = 32UL * 32;

// One program, so that few kernels are compiled. A material sets all its state.
const std::string kFlat =
    image_shader("float4 _Color; float4 frag(v2f_img i) : SV_Target { return _Color; }",
                 "Blend [_Src] [_Dst] ZWrite [_ZWrite] Cull [_Cull] ColorMask [_Mask] "
                 "Stencil { Ref 1 Comp [_Comp] Pass [_Pass] }",
                 R"(_Color ("", Color) = (1, 1, 1, 1) _Src ("", Float) = 1 _Dst ("", Float) = 0
       _ZWrite ("", Float) = 1 _Cull ("", Float) = 2 _Mask ("", Float) = 15
       _Comp ("", Float) = 8 _Pass ("", Float) = 0)");

const std::string kMaterials = R"(materials:
  solid: {shader: flat.shader}
  dark: {shader: flat.shader, properties: {_Color: [0.2, 0.2, 0.2, 1]}}
  red: {shader: flat.shader, queue: 3000, properties: {_Color: [1, 0, 0, 0.5], _Src: 5, _Dst: 10, _ZWrite: 0}}
  blue: {shader: flat.shader, queue: 3000, properties: {_Color: [0, 0, 1, 0.5], _Src: 5, _Dst: 10, _ZWrite: 0}}
  clear: {shader: flat.shader, queue: 3000, properties: {_Color: [1, 1, 1, 0], _Src: 5, _Dst: 10, _ZWrite: 0}}
  both sides: {shader: flat.shader, queue: 3000, properties: {_Color: [0, 1, 0, 0.5], _Src: 5, _Dst: 10, _ZWrite: 0, _Cull: 0}}
  wall: {shader: flat.shader, queue: 3000, properties: {_Src: 5, _Dst: 10, _ZWrite: 0}}
  writer: {shader: flat.shader, queue: 3000, properties: {_Color: [1, 0, 0, 0.5], _Src: 5, _Dst: 10}}
  overlay: {shader: flat.shader, queue: 4000, properties: {_Color: [0, 0, 1, 0.5], _Src: 5, _Dst: 10, _ZWrite: 0}}
  red overlay: {shader: flat.shader, queue: 4001, properties: {_Color: [1, 0, 0, 0.5], _Src: 5, _Dst: 10, _ZWrite: 0}}
  early red: {shader: flat.shader, properties: {_Color: [1, 0, 0, 0.5], _Src: 5, _Dst: 10, _ZWrite: 0}}
  early blue: {shader: flat.shader, properties: {_Color: [0, 0, 1, 0.5], _Src: 5, _Dst: 10, _ZWrite: 0}}
  glow: {shader: flat.shader, queue: 3000, properties: {_Dst: 1, _ZWrite: 0}}
  warm: {shader: flat.shader, queue: 3000, properties: {_Color: [0.7, 0.3, 0, 1], _Dst: 1, _ZWrite: 0}}
  cool: {shader: flat.shader, queue: 3000, properties: {_Color: [0.6, 0.1, 0.4, 1], _Dst: 1, _ZWrite: 0}}
  marker: {shader: flat.shader, queue: 3000, properties: {_Color: [1, 0, 0, 0.5], _Src: 5, _Dst: 10, _ZWrite: 0, _Pass: 2}}
  unmarked: {shader: flat.shader, queue: 3000, properties: {_Color: [0, 0, 1, 0.5], _Src: 5, _Dst: 10, _ZWrite: 0, _Comp: 6}}
  grabber: {shader: grab.shader, queue: 3000}
objects:
)";

struct Layer {
  const char* material;
  float z;
  const char* more = "";
};

class Explain : public testing::Test {
 protected:
  // Quads that fill the picture, drawn in the order given within each half of the frame.
  Frame stack(const std::vector<Layer>& layers) const {
    space.write("flat.shader", kFlat);
    space.write("grab.shader", R"(Shader "Grab" { SubShader { GrabPass {} } })");
    std::string scene = kSmallScene + kMaterials;
    int order = 0;
    for (const auto& [material, z, more] : layers) {
      scene += fmt::format(
          "  - {{name: {0}, mesh: quad, material: {0}, position: [0, 0, {1}], sorting_order: {2}, "
          "{3}}}\n",
          material, z, order++, more);
    }
    return space.plan(scene);
  }

  static SortErrors sort_errors(const Frame& frame) {
    return find_sort_errors(renderer(), frame, renderer().render(frame));
  }
  static std::vector<std::string> blamed(const SortErrors& errors) {
    std::vector<std::string> pairs;
    for (const SortPair& pair : errors.pairs)
      pairs.push_back(fmt::format("{} {} {}", pair.objects[0], pair.objects[1], pair.pixels));
    return pairs;
  }
  static std::array<std::uint64_t, 2> what_if(const Frame& frame, Change change) {
    const Capture drawn = renderer().render(frame, {.count = Counting::All});
    const WhatIf result = try_change(renderer(), frame, drawn, change);
    return {result.shaded, result.changed_pixels};
  }

  Workspace space;
};

TEST_F(Explain, SortingGivesThePictureOfTheRightOrder) {
  const SortErrors errors = sort_errors(stack({{"solid", 3}, {"red", 0}, {"blue", 1}}));
  EXPECT_EQ(errors.pixels, kAll);
  EXPECT_THAT(blamed(errors), ElementsAre("red blue 1024"));
  EXPECT_TRUE(same_pixels(errors.sorted,
                          renderer().render(stack({{"solid", 3}, {"blue", 1}, {"red", 0}}))));
}

TEST_F(Explain, SortErrorsAreFoundInEveryQueue) {
  EXPECT_THAT(blamed(sort_errors(stack({{"red", -1}, {"overlay", 0}, {"red overlay", 1}}))),
              ElementsAre("overlay red overlay 1024"));
  EXPECT_THAT(blamed(sort_errors(stack({{"solid", 3}, {"early red", 0}, {"early blue", 1}}))),
              ElementsAre("early red early blue 1024"));
}

TEST_F(Explain, AdviceGivesTheSavingOfTheObjectAndCauseThatItNames) {
  const auto first_step = [&](const std::vector<Layer>& layers) {
    const Frame frame = stack(layers);
    const std::string summary = report_summary(frame, analyze(renderer(), frame));
    return summary.substr(0, summary.find('\n'));
  };
  using testing::StartsWith;
  EXPECT_THAT(first_step({{"dark", 3}, {"clear", 2}, {"clear", 1}, {"clear", 0}}),
              StartsWith("Next: Turn off 'clear' (draw 1), which is clear all over: 25% less"));
  EXPECT_THAT(first_step({{"solid", 1}, {"glow", 0}}),
              StartsWith("Next: Thin 'glow': it spends 50% of the shading on saturated pixels"));
  EXPECT_THAT(
      first_step({{"solid", 1}, {"wall", 0}}),
      StartsWith("Next: Thin 'wall': it spends 50% of the shading on pixels that have its colour"));
  EXPECT_THAT(first_step({{"red", 2}, {"red", 1}, {"red", 0}, {"blue", -1}}),
              StartsWith("Next: Make 'red' (draw 0) smaller, or of fewer layers: it is 25%"));

  // Of the sprite's four texels, three are clear and one adds to white.
  space.write_image("t.tga", 4, {{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {9, 9, 9, 255}});
  const Frame sprite = space.plan(kSmallScene + R"(clear: {color: [1, 1, 1, 1]}
materials: {m: {shader: Particles/Additive, properties: {_MainTex: {file: t.tga, filter: point}}}}
objects: [{name: spark, mesh: quad, material: m}])");
  EXPECT_THAT(report_summary(sprite, analyze(renderer(), sprite)),
              StartsWith("Next: Cut 'spark' away where it is clear: up to 75% less"));
}

TEST_F(Explain, WhatAnOpaqueLayerCoversIsNotBlamed) {
  EXPECT_THAT(blamed(sort_errors(
                  stack({{"warm", 3}, {"both sides", 4}, {"wall", 2}, {"red", 0}, {"blue", 1}}))),
              ElementsAre("red blue 1024"));
  EXPECT_THAT(blamed(sort_errors(stack({{"red", 0}, {"wall", 2}}))), ElementsAre("red wall 1024"));
}

TEST_F(Explain, NamesakesAreNotOneObject) {
  const SortErrors errors = sort_errors(stack({{"red", 0}, {"red", 1}, {"blue", 2}}));
  EXPECT_THAT(blamed(errors), testing::Contains("red red 1024"));
  EXPECT_THAT(errors.pairs, testing::Each(testing::Field(&SortPair::same_object, false)));
}

TEST_F(Explain, ASavingThatSpoilsThePictureIsNotTheBest) {
  const Analysis analysis =
      analyze(renderer(), stack({{"both sides", 0, "rotation: [0, 180, 0]"}}));
  EXPECT_EQ(analysis.what_ifs.at(static_cast<std::size_t>(Change::CullBackFaces)).shaded, 0U);
  EXPECT_EQ(best_what_if(analysis), nullptr);
}

TEST_F(Explain, CrossingPanesAreWrongOnOneHalf) {
  const SortErrors errors = sort_errors(stack({{"red", 0, "rotation: [0, 40, 0], scale: 2"},
                                               {"blue", 0, "rotation: [0, -40, 0], scale: 2"}}));
  EXPECT_THAT(blamed(errors), ElementsAre("red blue 512"));
  EXPECT_NE(errors.mask[0], errors.mask[31]);
}

TEST_F(Explain, ABlendThatWritesDepthHidesWhatIsBehindIt) {
  const SortErrors errors = sort_errors(stack({{"writer", 0}, {"blue", 1}}));
  EXPECT_THAT(blamed(errors), ElementsAre("writer blue 1024"));
  EXPECT_EQ(errors.sorted.color, renderer().render(stack({{"blue", 1}, {"red", 0}})).color);
}

TEST_F(Explain, AMeshConflictsWithItselfUnlessItIsPrimed) {
  Diagnostics ignored;
  const SortErrors errors =
      sort_errors(plan_file(kSource / "data/gallery/transparent_order.yaml", {}, ignored));
  EXPECT_THAT(blamed(errors), testing::Contains(testing::StartsWith("plain plain ")));
  EXPECT_THAT(blamed(errors), testing::Each(testing::Not(testing::HasSubstr("has_prepass"))));
  for (int y = 0; y < 360; ++y) {
    for (int x = 230; x < 410; ++x) ASSERT_FALSE(errors.mask[y * 640 + x]) << x << ", " << y;
  }
}

TEST_F(Explain, SortingIsSilentWhereNothingIsWrong) {
  const std::pair<const char*, std::vector<Layer>> cases[] = {
      {"far to near", {{"solid", 3}, {"blue", 1}, {"red", 0}}},
      {"ties", {{"red", 1}, {"blue", 1}, {"red", 1}}},
      {"additive", {{"warm", 0}, {"cool", 1}, {"warm", 2}}},
      {"behind a solid", {{"solid", 0.5F}, {"red", 0}, {"blue", 1}}},
      {"the overlay queue", {{"red", 0}, {"overlay", 1}}},
      {"behind a solid that follows an early blend",
       {{"early red", 3}, {"solid", -1}, {"red", 0}, {"blue", 1}}},
      {"across a grab", {{"red", 0}, {"grabber", 0}, {"blue", 1}}},
      {"stopped by stencil", {{"marker", 0}, {"unmarked", 1}}},
      {"nothing transparent", {{"solid", 0}}},
  };
  for (const auto& [name, layers] : cases) {
    const Frame frame = stack(layers);
    const SortErrors errors = sort_errors(frame);
    EXPECT_EQ(errors.pixels + errors.pairs.size(), 0U) << name;
    EXPECT_TRUE(same_pixels(errors.sorted, renderer().render(frame))) << name;
  }
}

TEST_F(Explain, ASmallLogChangesNoSortedPixel) {
  const Frame frame = stack({{"red", 0, "rotation: [0, 40, 0], scale: 2"},
                             {"writer", 0.1F},
                             {"blue", 0, "rotation: [30, -40, 0], scale: 2"}});
  const RenderOptions options{.sort_groups = {0, 1, 2}};
  RenderOptions small = options;
  small.capacities = {.triangles = 3, .fragments = 100, .band_pixels = 1};
  const Capture whole = renderer().render(frame, options);
  EXPECT_NE(whole.color, renderer().render(frame).color);
  EXPECT_TRUE(same_pixels(renderer().render(frame, small), whole));
}

TEST_F(Explain, CountingChangesNoSortedPixel) {
  const Frame frame = stack({{"solid", 1},
                             {"red", 0, "rotation: [0, 40, 0], scale: 2"},
                             {"blue", 0, "rotation: [30, -40, 0], scale: 2"}});
  RenderOptions options{.sort_groups = {std::nullopt, 1, 2}};
  const Capture plain = renderer().render(frame, options);
  options.count = Counting::All;
  const Capture counted = renderer().render(frame, options);
  EXPECT_TRUE(same_pixels(counted, plain));
  EXPECT_EQ(counted.conflicts.size(), plain.conflicts.size());
  EXPECT_EQ(counted.draws.at(0).counts[Counter::Shaded], counted.pixel_count());
  EXPECT_EQ(counted.draws.at(1).counts[Counter::Shaded], 0U);
}

TEST_F(Explain, ASmallLogCountsABadTriangleOnce) {
  const RenderState blended{.cull = Cull::Off,
                            .depth_write = false,
                            .blend = {{BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha}}};
  const Frame frame =
      to_frame({.draws = {{{cover({1, 0, 0, 0.5F}), cover({1, 0, 0, 0.5F}, NAN)}, blended}}});
  const Capture capture =
      renderer().render(frame, {.capacities = {.fragments = 40}, .sort_groups = {0}});
  EXPECT_EQ(capture.draws.at(0).invalid_triangles, 1U);
}

TEST_F(Explain, WhatIfs) {
  const Frame back_to_front = stack({{"solid", 2}, {"solid", 1}, {"dark", 0}});
  EXPECT_THAT(what_if(back_to_front, Change::DepthPrepass), ElementsAre(kAll, 0));
  EXPECT_THAT(what_if(back_to_front, Change::SortOpaque), ElementsAre(kAll, 0));
  EXPECT_THAT(what_if(back_to_front, Change::CullBackFaces), ElementsAre(3 * kAll, 0));
  const Frame turned =
      stack({{"solid", 2}, {"both sides", 0, "rotation: [0, 180, 0], scale: 0.5"}});
  EXPECT_THAT(what_if(turned, Change::CullBackFaces), ElementsAre(kAll, kAll / 4));
  EXPECT_THAT(what_if(stack({{"solid", 2}, {"clear", 1}, {"red", 0}}), Change::DropUnchanged),
              ElementsAre(2 * kAll, 0));
}

TEST_F(Explain, TheBestWhatIfKeepsThePicture) {
  const Frame frame =
      stack({{"solid", 2}, {"clear", 1, "scale: 0.5"}, {"both sides", 0, "rotation: [0, 180, 0]"}});
  const Analysis analysis = analyze(renderer(), frame);
  ASSERT_NE(best_what_if(analysis), nullptr);
  EXPECT_EQ(best_what_if(analysis)->change, Change::DropUnchanged);
  EXPECT_EQ(best_what_if(analyze(renderer(), stack({{"solid", 0}}))), nullptr);
}

TEST_F(Explain, AGrabShadesWhatIsPending) {
  Frame frame = stack({{"solid", 1}, {"dark", 0}});
  const auto first_draw = [&](MergePath path) {
    return renderer().render(frame, {.merge = path, .count = Counting::All}).draws[0].counts;
  };
  EXPECT_EQ(first_draw(MergePath::Tiled)[Counter::ShadedTbdr], 0U);
  frame.steps.insert(frame.steps.end() - 1, Copy{});
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
    EXPECT_EQ(first_draw(path)[Counter::ShadedTbdr], kAll);
    EXPECT_EQ(first_draw(path)[Counter::Hidden], kAll);
  }
}

TEST_F(Explain, RollUpsAndCosts) {
  const Frame frame = stack({{"solid", 2}, {"red", 1, "scale: 0.5"}, {"red", 0}});
  const Capture capture = renderer().render(frame, {.count = Counting::All});
  const std::vector<Rollup> materials = roll_up(frame, capture, Grouping::Material);
  ASSERT_EQ(materials.size(), 2U);
  EXPECT_EQ(materials[0].name, "red");
  EXPECT_EQ(materials[0].draws, 2U);
  EXPECT_EQ(materials[0].counts[Counter::Blended], kAll + kAll / 4);
  EXPECT_EQ(roll_up(frame, capture, Grouping::Queue)[1].name, "2000");
  // Depth is read and written, and colour written; then depth is read, and colour read and written.
  EXPECT_EQ(materials[1].cost.framebuffer_bytes, kAll * 12);
  EXPECT_EQ(materials[0].cost.framebuffer_bytes, (kAll + kAll / 4) * 12);
  EXPECT_THAT(costliest_draws(frame, capture), ElementsAre(0, 2, 1));
}

TEST_F(Explain, OneObjectsHeatmap) {
  const Frame frame = stack({{"solid", 2}, {"dark", 1, "scale: 0.5"}, {"red", 0}});
  const Capture capture = count_object(renderer(), frame, "solid");
  EXPECT_THAT(capture.counts[Counter::Shaded], testing::Each(1));
  EXPECT_EQ(capture.counts[Counter::Hidden][capture.index(16, 16)], 1U);
  EXPECT_EQ(capture.counts[Counter::ShadedTbdr][capture.index(16, 16)], 0U);
  EXPECT_EQ(capture.counts[Counter::ShadedTbdr][0], 1U);
  EXPECT_THAT(error_from([&] { count_object(renderer(), frame, "solids"); }).hint,
              testing::HasSubstr("'solid'"));
}

TEST_F(Explain, UntilADraw) {
  const Frame frame = stack({{"solid", 2}, {"red", 1}, {"blue", 0}});
  EXPECT_TRUE(same_pixels(renderer().render(until_draw(frame, 1)),
                          renderer().render(stack({{"solid", 2}, {"red", 1}}))));
  EXPECT_THAT(error_from([&] { until_draw(frame, 3); }).message, testing::HasSubstr("no draw 3"));
}

TEST_F(Explain, AHistoryEndsOnThePixelEvenAfterAGrab) {
  Diagnostics ignored;
  const Frame frame = plan_file(kSource / "data/gallery/refraction.yaml", {}, ignored);
  const Capture whole = renderer().render(frame);
  const Capture traced = trace_pixel(renderer(), frame, {330, 170});
  ASSERT_GT(traced.history.size(), 1U);
  EXPECT_EQ(traced.history.back().after, whole.stored_at(whole.index(330, 170)));
}

TEST_F(Explain, ADrawThatChangesNoPixel) {
  const Frame frame = stack({{"solid", 1}, {"dark", 2}, {"clear", 0}, {"red", 0}});
  const Diagnostics idle = idle_draws(frame, renderer().render(frame, {.count = Counting::All}));
  ASSERT_EQ(idle.size(), 2U);
  EXPECT_THAT(idle[0].message, testing::HasSubstr("'dark') costs a draw call"));
  EXPECT_THAT(idle[0].message, testing::HasSubstr("depth test"));
  EXPECT_THAT(idle[1].message, testing::HasSubstr("leave every bit"));
}

}  // namespace
}  // namespace impasto::test
