// Nothing is lost at any load: the right image and exact counts, on both paths.
#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "checks.h"
#include "hooks.h"
#include "impasto/scene.h"
#include "property.h"
#include "reference.h"
#include "tuning.h"

namespace impasto::test {
namespace {

// The result depends on the order of every fragment, and the stencil counts them.
const RenderState kOrdered{
    .cull = Cull::Off,
    .depth_write = false,
    .stencil = {.front = {.pass = StencilOp::IncrWrap}, .back = {.pass = StencilOp::IncrWrap}},
    .blend = {{BlendFactor::OneMinusDstColor, BlendFactor::OneMinusSrcColor}, {}}};

glm::vec4 random_color(Dice& dice) {
  return {dice.between(0, 1), dice.between(0, 1), dice.between(0, 1), 1};
}

FlatTriangle speck(Dice& dice, float reach) {
  FlatTriangle triangle{.color = random_color(dice)};
  const glm::vec4 centre{dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1), 1};
  for (glm::vec4& corner : triangle.corners)
    corner = centre + glm::vec4{dice.between(-reach, reach), dice.between(-reach, reach), 0, 0};
  return triangle;
}

TEST(Load, HundredThousandLayersOnOnePixel) {
  Dice dice(1);
  FlatScene scene{{.width = 1, .height = 1}, {}, {{}}};
  for (int i = 0; i < 100'000; ++i) {
    scene.draws[0].triangles.push_back(
        cover(random_color(dice), static_cast<float>(dice.below(64)) / 64));
  }
  EXPECT_TRUE(matches_reference(scene));
  scene.draws[0].state = kOrdered;
  EXPECT_TRUE(matches_reference(scene));
  EXPECT_EQ(render_reference(scene).counts[Counter::Rasterized][0], 100'000U);
}

TEST(Load, FiveMillionTriangles) {
  Dice dice(2);
  FlatScene scene{{.width = 640, .height = 480}, {}, {{}, {{}, kOrdered}}};
  for (int i = 0; i < 5'000'000; ++i)
    scene.draws[i < 4'000'000 ? 0 : 1].triangles.push_back(speck(dice, 0.005F));
  EXPECT_TRUE(matches_reference(scene));
}

// Enough triangles for a sieve, from smaller than a stripe to wider than all sixteen, some clipped.
FlatScene of_many_sizes(int samples) {
  Dice dice(6);
  FlatScene scene{{.width = 203, .height = 150, .samples = samples}, {}, {{}, {{}, kOrdered}}};
  for (int i = 0; i < 5001; ++i) {
    const float reach = dice.one_in(50) ? 0.6F : dice.among({0.01F, 0.04F, 0.1F});
    scene.draws[i % 2].triangles.push_back(speck(dice, reach));
  }
  return scene;
}

TEST(Load, TheSieveLosesNoTriangle) {
  for (const int samples : {1, 4}) {
    const FlatScene scene = of_many_sizes(samples);
    RenderOptions options{.merge = MergePath::Tiled, .count = Counting::Basic};
    const Capture expected = render_reference(scene, options);
    options.shapes = samples == 1 ? pipeline::default_shapes(true) : pipeline::quick_shapes();
    for (const std::uint32_t binned : {0, 128}) {
      options.capacities.binned_triangles = binned;
      const Capture actual = renderer().render(to_frame(scene), options);
      EXPECT_TRUE(same_pixels(actual, expected)) << samples << " " << binned;
      EXPECT_TRUE(same_counts(actual, expected)) << samples << " " << binned;
    }
  }
}

TEST(Load, ThatSceneShowsABrokenSieve) {
  if (!renderer().device().software) GTEST_SKIP() << "only a software driver sieves";
  Renderer broken({.self_test = false, .compile_threads = 1});
  const EditedKernels edited(
      [](std::string& text) { replace_first(text, "(stripes | stripes >> 16)", "stripes"); });
  const FlatScene scene = of_many_sizes(1);
  EXPECT_FALSE(same_pixels(broken.render(to_frame(scene), {.merge = MergePath::Tiled}),
                           render_reference(scene)));
}

TEST(Load, TwentyThousandDraws) {
  Dice dice(3);
  FlatScene scene{{.width = 96, .height = 64}};
  for (int i = 0; i < 20'000; ++i) {
    FlatDraw& draw = scene.draws.emplace_back(FlatDraw{{speck(dice, 0.1F)}});
    if (dice.one_in(2)) draw.state = kOrdered;
    draw.state.stencil.ref = i;
  }
  EXPECT_TRUE(matches_reference(scene));
}

class LoadSize : public testing::TestWithParam<std::pair<int, int>> {};

TEST_P(LoadSize, IsExact) {
  Dice dice(4);
  FlatScene scene{{.width = GetParam().first, .height = GetParam().second},
                  {},
                  {{{cover({1, 0.5F, 0, 1}, 0.9F)}}, {{}, kOrdered}}};
  for (int i = 0; i < 40; ++i) scene.draws[i % 2].triangles.push_back(speck(dice, 0.2F));
  const bool huge = GetParam().second == 8192;  // All its counters would take gigabytes.
  EXPECT_TRUE(matches_reference(scene, {.count = huge ? Counting::Basic : Counting::All}));
}

INSTANTIATE_TEST_SUITE_P(Load, LoadSize,
                         testing::Values(std::pair{1, 1}, std::pair{1023, 769}, std::pair{16384, 3},
                                         std::pair{8192, 8192}),
                         [](const auto& size) {
                           return std::to_string(size.param.first) + "x" +
                                  std::to_string(size.param.second);
                         });

// The edge through the screen is known in closed form, so this does not lean on any clipper.
TEST(Load, TriangleAMillionScreensWide) {
  Dice dice(5);
  for (int trial = 0; trial < 30; ++trial) {
    const glm::vec2 along =
        glm::normalize(glm::vec2{dice.between(-1, 1), dice.between(-1, 1)}) * 1e6F;
    const glm::vec2 a = along + glm::vec2{dice.between(-1, 1), dice.between(-1, 1)};
    const glm::vec2 b = -along;
    const FlatScene scene{{.width = 64, .height = 64},
                          {},
                          {{{{{{{a, 0, 1}, {b, 0, 1}, {-along.y, along.x, 0, 1}}}}}, kOrdered}}};
    ASSERT_TRUE(matches_reference(scene)) << scene;
    const Capture capture = renderer().render(to_frame(scene));
    for (int i = 0; i < 64 * 64; ++i) {
      const glm::dvec2 from_b =
          glm::dvec2(i % 64 + 0.5, 63 - (i >> 6) + 0.5) / 32.0 - 1.0 - glm::dvec2(b);
      const glm::dvec2 edge = glm::normalize(glm::dvec2(a) - glm::dvec2(b));
      const double pixels_inside = 32 * (edge.x * from_b.y - edge.y * from_b.x);
      if (std::abs(pixels_inside) < 1.0 / 128) continue;  // Within the reach of snapping.
      ASSERT_EQ(capture.stencil[i], pixels_inside > 0 ? 1 : 0) << scene;
    }
  }
}

TEST(Load, SliversAndSpecks) {
  Dice dice(6);
  FlatScene scene{{.width = 200, .height = 150}, {}, {{}, {{}, kOrdered}}};
  for (int i = 0; i < 20'000; ++i) {
    FlatTriangle triangle = speck(dice, dice.among({1e-5F, 0.002F, 0.006F}));
    if (dice.one_in(4)) triangle.corners[2] = speck(dice, 0).corners[0];
    scene.draws[i % 2].triangles.push_back(triangle);
  }
  EXPECT_TRUE(matches_reference(scene));
}

TEST(Load, VerticesBehindAndAtTheEye) {
  Dice dice(7);
  const glm::mat4 lens = glm::perspective(1.0F, 1.0F, 0.01F, 100.0F);
  FlatScene scene{{.width = 80, .height = 80}, {}, {{}, {{}, kOrdered}, {{}, kOrdered}}};
  scene.draws[2].state.depth_clip = false;
  for (int i = 0; i < 600; ++i) {
    FlatTriangle triangle{.color = random_color(dice)};
    for (glm::vec4& corner : triangle.corners) {
      corner = lens * glm::vec4{dice.between(-5, 5), dice.between(-5, 5),
                                dice.among({0.0F, dice.between(-9, 5), dice.between(-9, 5)}), 1};
    }
    scene.draws[i % 3].triangles.push_back(triangle);
  }
  EXPECT_TRUE(matches_reference(scene));
}

TEST(Load, OnlyTheTriangleWithABadPositionIsDropped) {
  FlatDraw draw{{}, kOrdered};
  for (const float bad : {NAN, INFINITY, -INFINITY}) {
    for (int component = 0; component < 12; ++component) {
      draw.triangles.push_back(cover({0.3F, 0.5F, 0.7F, 1}));
      draw.triangles.emplace_back(cover({1, 0, 0, 1})).corners[component / 4][component % 4] = bad;
    }
  }
  const FlatScene scene{.draws = {draw}};
  EXPECT_TRUE(matches_reference(scene));
  const Capture capture = renderer().render(to_frame(scene));
  EXPECT_EQ(capture.draws[0].invalid_triangles, 36U);
  EXPECT_EQ(capture.stencil[0], 36);
}

TEST(Load, EveryBufferAFewEntries) {
  Dice dice(8);
  FlatScene scene{{.width = 37, .height = 29}, {}, {{}, {{}, kOrdered}}};
  for (int i = 0; i < 60; ++i)
    scene.draws[i % 2].triangles.push_back(random_triangle(dice, scene.target));
  EXPECT_TRUE(matches_reference(scene, {.capacities = {1, 5, 1, 1, 2, 1, 1, 1}}));
}

TEST(Load, WorkingMemoryStaysUnderItsCap) {
  constexpr std::uint64_t kCap = 8 << 20;
  Dice dice(9);
  FlatScene scene{{.width = 800, .height = 600}, {}, {{}, {{}, kOrdered}}};
  for (int i = 0; i < 200'000; ++i) scene.draws[i % 2].triangles.push_back(speck(dice, 0.01F));
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
    const auto job =
        renderer().load(to_frame(scene), {.merge = path, .capacities = {.memory_bytes = kCap}});
    job->run();
    EXPECT_LE(job->working_bytes(), kCap);
    EXPECT_TRUE(same_pixels(job->capture(), render_reference(scene)));
  }
}

// From inside a closed convex mesh, every ray meets it exactly once.
TEST(Load, ClosedMeshHasNoCrackAndNoDoubleHit) {
  Dice dice(10);
  for (const char* name : {"cube", "sphere", "capsule", "cylinder"}) {
    const Mesh& mesh = *primitive_mesh(name);
    for (int trial = 0; trial < 8; ++trial) {
      const glm::mat4 turn = glm::rotate(glm::mat4(1), trial == 0 ? 0 : dice.between(0, 6),
                                         glm::vec3(random_color(dice)));
      const glm::mat4 to_clip = glm::perspective(2.2F, 1.0F, 0.01F, 10.0F) * turn;
      FlatDraw draw{{}, kOrdered};
      for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        if (i % 3 == 0) draw.triangles.emplace_back();
        draw.triangles.back().corners[i % 3] = to_clip * mesh[Attribute::Position][mesh.indices[i]];
      }
      for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
        const Capture capture = renderer().render(
            to_frame({{.width = 201, .height = 201}, {}, {draw}}), {.merge = path});
        EXPECT_EQ(std::ranges::count(capture.stencil, 1), 201 * 201) << name << ", trial " << trial;
      }
    }
  }
}

}  // namespace
}  // namespace impasto::test
