// Values worked out by hand, and which way each kind of draw is merged.
#include <gmock/gmock.h>

#include "checks.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;
using enum BlendFactor;

RenderState blending(BlendFactor src, BlendFactor dst, BlendOp op = BlendOp::Add) {
  return {.depth_write = false, .blend = {{src, dst, op}, {src, dst, op}}};
}

Capture draw(const FlatScene& scene, MergePath merge = MergePath::Auto) {
  return renderer().render(to_frame(scene), {.merge = merge});
}

TEST(Merge, RedOverBlue) {
  const FlatScene scene{
      .clear = {.color = {0, 0, 1, 1}},
      .draws = {{{cover({1, 0, 0, 0.7F})}, blending(SrcAlpha, OneMinusSrcAlpha)}}};
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
    const glm::vec4 stored = draw(scene, path).color_at(0);
    const glm::vec4 expected(0.7F, 0, 0.3F, 0.79F);
    for (int c = 0; c < 4; ++c) EXPECT_NEAR(stored[c], expected[c], 1 / 255.0);
  }
}

TEST(Merge, BlendOperations) {
  struct Case {
    BlendOp op;
    std::array<int, 3> expected;
  };
  // The source is (0.8, 0.4, 0.2), over (0.2, 0.6, 0.4).
  const Case cases[] = {
      {BlendOp::Add, {255, 255, 153}},          {BlendOp::Sub, {153, 0, 0}},
      {BlendOp::RevSub, {0, 51, 51}},           {BlendOp::Min, {51, 102, 51}},
      {BlendOp::Max, {204, 153, 102}},          {BlendOp::Multiply, {41, 61, 20}},
      {BlendOp::Screen, {214, 194, 133}},       {BlendOp::Overlay, {82, 133, 41}},
      {BlendOp::Darken, {51, 102, 51}},         {BlendOp::Lighten, {204, 153, 102}},
      {BlendOp::ColorBurn, {0, 0, 0}},          {BlendOp::HardLight, {173, 122, 41}},
      {BlendOp::SoftLight, {89, 141, 65}},      {BlendOp::Difference, {153, 51, 51}},
      {BlendOp::Exclusion, {173, 133, 112}},    {BlendOp::HslColor, {194, 92, 41}},
      {BlendOp::HslLuminosity, {61, 163, 112}},
  };
  for (const Case& c : cases) {
    SCOPED_TRACE(static_cast<int>(c.op));
    const auto found =
        rgba(draw({.clear = {.color = {0.2F, 0.6F, 0.4F, 1}},
                   .draws = {{{cover({0.8F, 0.4F, 0.2F, 1})}, blending(One, One, c.op)}}}),
             3, 3);
    EXPECT_THAT(c.expected, ElementsAre(found[0], found[1], found[2]));
  }
}

TEST(Merge, RoundsToTheTargetAfterEveryFragment) {
  // Each addend is under half a step, so a hundred of them add nothing.
  const std::vector faint(100, cover(glm::vec4(0.0004F)));
  for (const ColorFormat format : {ColorFormat::Rgba8, ColorFormat::Srgb8, ColorFormat::Rgba16F}) {
    const float start = format == ColorFormat::Rgba16F ? 1 : 0.5F;
    FlatScene scene{{.width = 4, .height = 4, .format = format}, {.color = glm::vec4(start)}};
    const Capture before = draw(scene);
    scene.draws = {{faint, blending(One, One)}};
    EXPECT_TRUE(same_pixels(draw(scene), before));
  }
}

TEST(Merge, SrgbBlendsInLinearLight) {
  const Capture capture =
      draw({{.width = 4, .height = 4, .format = ColorFormat::Srgb8},
            {},
            {{{cover({1, 1, 1, 0.5F})}, blending(SrcAlpha, OneMinusSrcAlpha)}}});
  EXPECT_THAT(rgba(capture, 0, 0), ElementsAre(188, 188, 188, 191));
}

TEST(Merge, RectanglesCountFromTheTopLeft) {
  const Capture capture = draw({.draws = {{{cover({1, 0, 0, 1})}, {.viewport = Rect{0, 0, 4, 2}}},
                                          {{cover({0, 1, 0, 1})}, {.scissor = Rect{8, 1, 2, 3}}}}});
  for (int i = 0; i < 16 * 16; ++i) {
    const int x = i % 16;
    const int y = i / 16;
    EXPECT_THAT(rgba(capture, x, y),
                ElementsAre(x < 4 && y < 2 ? 255 : 0, x >= 8 && x < 10 && y >= 1 && y < 4 ? 255 : 0,
                            0, 255));
  }
}

TEST(Merge, AtomicPathMergesInPlaceWhereOrderCannotMatter) {
  const auto counting = [](StencilOp front, StencilOp back, Compare test = Compare::Always) {
    return RenderState{
        .depth_write = false,
        .stencil = {.front = {.compare = test, .pass = front}, .back = {.pass = back}},
        .color_mask = 0};
  };
  struct Case {
    const char* name;
    RenderState state;
    MergeMethod expected;
    ColorFormat format = ColorFormat::Rgba8;
  };
  const Case cases[] = {
      {"opaque", {}, MergeMethod::InPlace},
      {"opaque, Greater", {.depth_test = Compare::Greater}, MergeMethod::InPlace},
      {"shadow volume", counting(StencilOp::IncrWrap, StencilOp::DecrWrap), MergeMethod::InPlace},
      {"saturating count", counting(StencilOp::IncrSat, StencilOp::IncrSat), MergeMethod::InPlace},
      {"additive", blending(SrcAlpha, One), MergeMethod::InPlace},
      {"Max", blending(One, One, BlendOp::Max), MergeMethod::InPlace},
      {"saturating both ways", counting(StencilOp::IncrSat, StencilOp::DecrSat),
       MergeMethod::Lists},
      {"counting under a test", counting(StencilOp::IncrSat, StencilOp::Keep, Compare::Equal),
       MergeMethod::Lists},
      {"additive in sRGB", blending(One, One), MergeMethod::Lists, ColorFormat::Srgb8},
      {"weighted by the destination", blending(DstColor, One), MergeMethod::Lists},
      {"alpha blended", blending(SrcAlpha, OneMinusSrcAlpha), MergeMethod::Lists},
  };
  for (const Case& c : cases) {
    const FlatScene scene{
        {.width = 4, .height = 4, .format = c.format}, {}, {{{cover({1, 1, 1, 1})}, c.state}}};
    EXPECT_EQ(draw(scene, MergePath::Atomic).draws[0].merge, c.expected) << c.name;
  }
  EXPECT_EQ(draw({.draws = {{{cover({1, 1, 1, 1})}}}}, MergePath::Tiled).draws[0].merge,
            MergeMethod::Tiled);
}

TEST(Merge, AJobGivesTheSameOnEveryRun) {
  const Frame frame = to_frame({.draws = {{std::vector(200, cover({0.3F, 0.2F, 0.1F, 0.1F})),
                                           blending(SrcAlpha, OneMinusSrcAlpha)}}});
  const auto job = renderer().load(frame, {.merge = MergePath::Atomic, .count = Counting::All});
  job->run();
  const Capture first = job->capture();
  job->run();
  EXPECT_TRUE(same_pixels(job->capture(), first));
  EXPECT_TRUE(same_counts(job->capture(), first));
}

TEST(Frame, MistakesNameTheirRule) {
  const auto broken = [](const std::function<void(Frame&, Draw&)>& edit) {
    Frame frame = to_frame({.draws = {{{cover({1, 1, 1, 1})}}}});
    edit(frame, std::get<Draw>(frame.steps[1]));
    return error_from([&] { renderer().load(frame); }).rule;
  };
  EXPECT_EQ(broken([](Frame& f, Draw&) { f.targets[0].width = 16385; }), "limit");
  EXPECT_EQ(broken([](Frame&, Draw& d) { d.target = 1; }), "target");
  EXPECT_EQ(broken([](Frame&, Draw& d) { d.program = nullptr; }), "incomplete-draw");
  EXPECT_EQ(broken([](Frame&, Draw& d) {
              d.mesh = std::make_shared<Mesh>(Mesh{.indices = {0, 1, 2}});
            }),
            "mesh");
  EXPECT_EQ(broken([](Frame&, Draw& d) { d.state.blend.alpha.op = BlendOp::Screen; }), "blend");
  EXPECT_EQ(broken([](Frame&, Draw& d) { d.state.viewport = Rect{0, 0, -1, 1}; }), "viewport");
}

}  // namespace
}  // namespace impasto::test
