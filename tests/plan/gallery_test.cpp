// Each gallery scene shows its lesson, and passes `compare`.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "impasto/analysis.h"
#include "workspace.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;
using Rgb = std::array<int, 3>;

constexpr Rgb kBackground{26, 26, 38};
constexpr Rgb kXRay{51, 255, 255};

// The scenes that show a mistake beside its cure. The others give no warning.
const std::map<std::string, std::set<std::string>> kMistakes = {
    {"particles_figure", {"blend-with-zwrite"}},
    {"particles_skybox", {"blend-in-opaque-queue"}},
    {"xray", {"zwrite-with-ztest-greater"}}};

// Most scenes show x from −6.4 to 6.4 and y from −3.6 to 3.6, at 50 pixels to the unit.
class Lesson {
 public:
  explicit Lesson(const std::string& name, const LoadOptions& options = {})
      : drawn_(draw_file(kSource / "data/gallery" / (name + ".yaml"), options)) {
    EXPECT_TRUE(passes_compare(drawn_.frame)) << name;
    for (const Diagnostic& diagnostic : drawn_.diagnostics) ADD_FAILURE() << to_string(diagnostic);
    std::set<std::string> rules;
    for (const Diagnostic& finding : lint(drawn_.frame)) rules.insert(finding.rule);
    const auto shown = kMistakes.find(name);
    EXPECT_EQ(rules, shown != kMistakes.end() ? shown->second : std::set<std::string>{}) << name;
  }

  const Drawn& drawn() const { return drawn_; }
  Rgb at(double x, double y) const {
    const auto [r, g, b, a] = drawn_.at(column(x), row(y));
    return {r, g, b};
  }
  std::uint32_t count(Counter counter, double x, double y) const {
    return drawn_.count(counter, column(x), row(y));
  }
  std::uint32_t depth(double x, double y) const {
    return drawn_.capture.depth[drawn_.capture.index(column(x), row(y))];
  }

  // Over the camera's draws of the objects whose names start so.
  std::uint64_t total(Counter counter, const std::string& objects) const {
    std::uint64_t sum = 0;
    const auto draws = drawn_.frame.draws();
    for (std::size_t i = 0; i < draws.size(); ++i) {
      if (draws[i]->target == 0 && draws[i]->label.object.starts_with(objects))
        sum += drawn_.capture.draws[i].counts[counter];
    }
    return sum;
  }

  // How many pixels differ by over two steps between the columns of the picture around two places.
  int differences(double x1, double x2, double width = 4) const {
    int differing = 0;
    for (int y = 0; y < 360; ++y) {
      for (int i = column(-width / 2) - 320; i < column(width / 2) - 320; ++i) {
        const auto a = drawn_.at(column(x1) + i, y);
        const auto b = drawn_.at(column(x2) + i, y);
        differing +=
            std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])}) > 2 ? 1
                                                                                                : 0;
      }
    }
    return differing;
  }

 private:
  static int column(double x) { return static_cast<int>(std::lround(320 + x * 50)); }
  static int row(double y) { return static_cast<int>(std::lround(180 - y * 50)); }
  Drawn drawn_;
};

// The strongest channel.
char hue(const Rgb& color) { return "rgb"[std::ranges::max_element(color) - color.begin()]; }

auto is_near(const Rgb& c, int steps = 1) {
  const auto near = [&](int value) {
    return testing::AllOf(testing::Ge(value - steps), testing::Le(value + steps));
  };
  return ElementsAre(near(c[0]), near(c[1]), near(c[2]));
}

constexpr int kEdgePixels = 20;  // Two copies of a shape may round apart along their outlines.

TEST(Gallery, AQueueChangesTheCostAndNotThePicture) {
  const Lesson lesson("queues");
  EXPECT_THAT(lesson.drawn().order(),
              testing::EndsWith("reversed middle reversed near overlay far"));
  EXPECT_LT(lesson.differences(-4.2, 0), kEdgePixels);
  EXPECT_EQ(lesson.count(Counter::Shaded, -4.2, 0), 1U);
  EXPECT_EQ(lesson.count(Counter::Shaded, 0, 0), 3U);
  EXPECT_EQ(hue(lesson.at(0, 0)), 'r');
  EXPECT_EQ(hue(lesson.at(4.2, 0)), 'b');  // The furthest box, as an Overlay.
}

TEST(Gallery, XRayNeedsZWriteOff) {
  const Lesson lesson("xray");
  EXPECT_EQ(lesson.at(-4.2, -0.4), kXRay);
  EXPECT_EQ(hue(lesson.at(-4.2, 0.3)), 'r');
  EXPECT_EQ(hue(lesson.at(0, -0.4)),
            'r');  // The second pass met the first one's depth, and passed.
  EXPECT_EQ(lesson.at(4.2, -0.4), kXRay);
  EXPECT_EQ(lesson.depth(-4.2, -0.4), lesson.depth(-4.2, -2));
  EXPECT_GT(lesson.depth(4.2, -0.4), lesson.depth(4.2, -2));
}

TEST(Gallery, AStencilMaskMustComeFirst) {
  const Lesson lesson("stencil_mask");
  EXPECT_EQ(hue(lesson.at(-3.2, -0.5)), 'r');
  EXPECT_THAT(lesson.at(-3.2, 0.6), is_near(kBackground));
  EXPECT_EQ(lesson.count(Counter::StencilFailed, -3.2, 0.6), 1U);
  EXPECT_EQ(hue(lesson.at(3.2, -0.5)), 'b');
  EXPECT_EQ(lesson.total(Counter::Passed, "teapot under wall last"), 0U);
}

TEST(Gallery, DissolvingDiscardsButStillShades) {
  const Lesson before("dissolve", {.time = 0.0F});
  const Lesson after("dissolve", {.time = 5.0F});
  EXPECT_EQ(before.total(Counter::Discarded, "early"), 0U);
  EXPECT_GT(before.total(Counter::Discarded, "late"), 0U);
  EXPECT_EQ(after.total(Counter::Passed, ""), 0U);
  EXPECT_EQ(after.total(Counter::Shaded, ""), after.total(Counter::Rasterized, ""));
}

TEST(Gallery, ATwoSidedCutoutRasterizesTwice) {
  const Lesson lesson("cutout");
  EXPECT_EQ(lesson.count(Counter::Rasterized, -3.2, 0), 1U);
  EXPECT_EQ(lesson.count(Counter::Rasterized, 3.2, 0), 2U);
  EXPECT_GT(lesson.total(Counter::Passed, "two"), lesson.total(Counter::Passed, "one") * 3 / 2);
}

TEST(Gallery, TheSkyboxCoversParticlesInAnOpaqueQueue) {
  const Lesson lesson("particles_skybox");
  EXPECT_EQ(lesson.drawn().order(), "block too early skybox transparent");
  EXPECT_EQ(hue(lesson.at(-3.2, 0.4)), 'b');
  EXPECT_GT(lesson.count(Counter::Passed, -3.2, 0.4), 10U);  // Paid for, and then painted over.
  EXPECT_EQ(hue(lesson.at(-3.2, -0.4)), 'r');
  EXPECT_EQ(hue(lesson.at(3.2, 0.4)), 'r');
}

TEST(Gallery, ParticlesAgainstATransparentFigure) {
  const Lesson lesson("particles_figure");
  EXPECT_GT(lesson.count(Counter::DepthFailed, -4.2, -0.2), 5U);
  EXPECT_LT(lesson.at(-4.2, -0.2)[0], 60);    // No smoke at all.
  EXPECT_EQ(hue(lesson.at(0, -0.2)), 'r');    // Smoke over the figure.
  EXPECT_EQ(hue(lesson.at(4.2, -0.2)), 'b');  // The figure over the smoke,
  EXPECT_GT(lesson.at(4.2, -0.2)[0], 90);     // which shows through it.
}

TEST(Gallery, APrimeLeavesOneLayer) {
  const Lesson lesson("transparent_order");
  const auto spout = [&](Counter counter, double x) {
    return lesson.count(counter, x - 0.95, 0.1);
  };
  EXPECT_EQ(spout(Counter::Shaded, -4.2), 2U);
  EXPECT_EQ(spout(Counter::Shaded, 0), 1U);
  EXPECT_EQ(spout(Counter::Shaded, 4.2), 4U);
}

TEST(Gallery, NoOrderOfObjectsSortsCrossingPanes) {
  const Lesson lesson("intersecting");
  // Red is nearer on the right of each cross, and blue on the left; yet both halves look alike.
  EXPECT_EQ(lesson.at(-4.2, 0), lesson.at(-2.2, 0));
  EXPECT_EQ(lesson.at(2.2, 0), lesson.at(4.2, 0));
  EXPECT_EQ(hue(lesson.at(-2.2, 0)), 'b');
  EXPECT_EQ(hue(lesson.at(2.2, 0)), 'r');
}

TEST(Gallery, PremultipliedEqualsStraightAndAdditiveNeverDarkens) {
  const Lesson lesson("blending");
  EXPECT_EQ(lesson.differences(-4.2, 0), 0);
  EXPECT_LT(lesson.at(0, -0.2)[2], 128);
  EXPECT_EQ(lesson.at(4.2, -0.2)[2], 255);
}

TEST(Gallery, OnePassGlowsAsTwelveLayersDo) {
  const Lesson lesson("glow");
  const Capture& capture = lesson.drawn().capture;
  for (const int x : {160, 190, 250}) {
    EXPECT_NEAR(capture.color_at(capture.index(x, 180)).r,
                capture.color_at(capture.index(x + 320, 180)).r, 0.01);
  }
  EXPECT_EQ(lesson.count(Counter::Shaded, -3.2, 0), 12U);
  EXPECT_EQ(lesson.count(Counter::Shaded, 3.2, 0), 1U);
}

TEST(Gallery, PropertiesChooseTheBlend) {
  const Lesson lesson("custom_blend");
  EXPECT_EQ(lesson.at(-4.2, 0), (Rgb{204, 102, 51}));
  EXPECT_EQ(lesson.at(0, 0), (Rgb{0, 0, 0}));
  EXPECT_THAT(lesson.at(4.2, 0), is_near({41, 61, 20}));
}

TEST(Gallery, PresetsFromFactorsEqualTheAdvancedModes) {
  if (!renderer().device().advanced_blending) GTEST_SKIP() << "native cannot draw this scene here";
  const Lesson lesson("blend_chart");
  const auto swatch = [&](int i) {
    return lesson.at(-5 + i % 6 * 2, 2.3 - std::floor(i / 6.0) * 1.8);
  };
  EXPECT_EQ(swatch(1), (Rgb{153, 0, 0}));       // Sub.
  EXPECT_EQ(swatch(2), (Rgb{0, 51, 51}));       // RevSub.
  EXPECT_THAT(swatch(6), is_near(swatch(9)));   // Multiply.
  EXPECT_THAT(swatch(8), is_near(swatch(10)));  // Screen.
  EXPECT_EQ(swatch(3), swatch(12));             // Min is Darken,
  EXPECT_EQ(swatch(4), swatch(13));             // and Max is Lighten.
}

TEST(Gallery, LightingModels) {
  const Lesson lesson("lighting");
  // The light comes from the upper left, so the lower right faces away from it.
  EXPECT_EQ(lesson.at(-4.8 + 1.1, -0.7), (Rgb{0, 0, 0}));
  EXPECT_GT(lesson.at(-1.6 + 1.1, -0.7)[0], 30);
  EXPECT_THAT(lesson.at(1.6 - 0.8, 0.6), is_near({255, 217, 140}));
  EXPECT_THAT(lesson.at(1.6 + 1.1, -0.7), is_near({38, 26, 89}));
  EXPECT_GT(lesson.at(-4.8 - 0.55, 0.42)[2],
            lesson.at(4.8 - 0.55, 0.42)[2] + 20);  // The mask dims the highlight.
}

TEST(Gallery, NormalMapsAgreeInEitherSpace) {
  const Lesson lesson("normal_maps");
  EXPECT_LT(lesson.differences(-4.2, 0), 100);  // Of 30,000: the two interpolate different things.
  EXPECT_GT(lesson.differences(-4.2, 4.2),
            lesson.differences(-4.2, 0) + 100);  // Sobel softens corners.
}

TEST(Gallery, ATransparentSurfaceBlendsOnceForEachLight) {
  const Lesson lesson("surface");
  EXPECT_EQ(lesson.count(Counter::Shaded, -3.2, 0), 3U);
  EXPECT_EQ(lesson.count(Counter::Shaded, 3.2, 0), 1U);
  EXPECT_EQ(lesson.depth(-3.2, 0), lesson.depth(0, 0));
  EXPECT_GT(lesson.at(-3.2, -1.5)[1], lesson.at(-3.2, -1.1)[1] + 30);  // The bar shows through.
  // As harmonics, the orange light still comes from the left, and the blue one from the right.
  EXPECT_GT(lesson.at(3.2 - 2, -0.8)[0], lesson.at(3.2 + 2, -0.8)[0] + 40);
  EXPECT_GT(lesson.at(3.2 + 2, -0.8)[2], lesson.at(3.2 - 2, -0.8)[2] + 40);
  // The orange light's highlight is 30° to the left.
  EXPECT_GT(lesson.at(-3.2 - 1.25, 0)[0], lesson.at(3.2 - 1.25, 0)[0] + 60);
}

TEST(Gallery, RefractionReadsTheGrab) {
  const Lesson lesson("refraction");
  const Rgb tinted_stripe{36, 138, 102};
  EXPECT_THAT(lesson.at(-3.2, 0.4), is_near(tinted_stripe));
  EXPECT_NE(hue(lesson.at(-3.2, 0.56)), 'g');
  EXPECT_THAT(lesson.at(3.2, 0.56), is_near(tinted_stripe));  // The lens magnifies the stripe.
}

TEST(Gallery, SoftParticlesFadeIntoTheGround) {
  const Lesson lesson("soft_particles");
  const auto sharpest_step = [&](int x) {
    int sharpest = 0;
    for (int y = 150; y < 300; ++y)
      sharpest =
          std::max(sharpest, std::abs(lesson.drawn().at(x, y)[0] - lesson.drawn().at(x, y + 1)[0]));
    return sharpest;
  };
  EXPECT_GT(sharpest_step(175), 60);
  EXPECT_LT(sharpest_step(465), 15);
  EXPECT_EQ(lesson.drawn().frame.targets.at(1).name, "depth_texture");
}

TEST(Gallery, EdgesFollowDepthAndNormals) {
  const Lesson lesson("edges");
  // Across the box there are two outlines, which depth finds, and a crease, which only normals do.
  const auto lines = [&](int from) {
    int found = 0;
    for (int x = from; x < from + 319; ++x)
      found +=
          lesson.drawn().at(x, 250)[0] < 255 && lesson.drawn().at(x + 1, 250)[0] == 255 ? 1 : 0;
    return found;
  };
  EXPECT_EQ(lines(0), 0);
  EXPECT_EQ(lines(320), 3);
}

TEST(Gallery, VertexAnimationNeedsItsOwnCasterAndNoBatching) {
  const Lesson lesson("vertex_animation");
  // How far the right edge of something moves between the top of its ribbon and the bottom.
  const auto sway = [&](const Rgb& color, double from, double to) {
    const auto edge = [&](double y) {
      double x = to;
      while (x > from && !testing::Value(lesson.at(x, y), is_near(color))) x -= 0.02;
      return x;
    };
    EXPECT_GT(edge(1), from);
    return std::abs(edge(1) - edge(-1.3));
  };
  constexpr Rgb kShadow{31, 31, 31};
  EXPECT_GT(sway({255, 166, 51}, -6.3, -4), 0.4);
  EXPECT_GT(sway(kShadow, -5, -2.8), 0.4);
  EXPECT_GT(sway({89, 204, 102}, -3.5, -1), 0.4);
  EXPECT_LT(sway(kShadow, -1.5, 0.5), 0.05);
  EXPECT_LT(sway({230, 77, 64}, 0.5, 3), 0.05);
}

PrimitiveCounts primitives_of(const Capture& capture, const Lesson& lesson,
                              const std::string& object) {
  const auto draws = lesson.drawn().frame.draws();
  const auto draw = std::ranges::find(draws, object, [](const Draw* d) { return d->label.object; });
  return capture.draws.at(draw - draws.begin()).primitives;
}

TEST(Gallery, GrassCostsByTheOrderOfItsGround) {
  const Lesson lesson("grass");
  const Capture capture = renderer().render(lesson.drawn().frame, {.count = Counting::All});
  EXPECT_EQ(primitives_of(capture, lesson, "far first").emitted, 200U * 24 * 5);
  EXPECT_EQ(hue(lesson.at(-3, 0.5)), 'g');
  EXPECT_NEAR(1.0 * lesson.total(Counter::Rasterized, "far first") /
                  lesson.total(Counter::Rasterized, "near first"),
              1, 0.05);
  EXPECT_GT(lesson.total(Counter::Shaded, "far first"),
            2 * lesson.total(Counter::Shaded, "near first"));
}

TEST(Gallery, EveryShellOfFurIsRasterized) {
  const Lesson lesson("fur");
  EXPECT_EQ(lesson.count(Counter::Rasterized, -4.2, 0), 4U);
  EXPECT_EQ(lesson.count(Counter::Rasterized, 0, 0), 12U);
  EXPECT_EQ(lesson.count(Counter::Rasterized, 4.2, 0), 24U);
  EXPECT_GT(lesson.total(Counter::Discarded, "twenty-four"),
            lesson.total(Counter::Passed, "twenty-four"));
}

TEST(Gallery, TinyTrianglesWasteTheirQuads) {
  const Lesson lesson("displacement");
  const Capture capture = renderer().render(lesson.drawn().frame, {.count = Counting::All});
  EXPECT_EQ(primitives_of(capture, lesson, "coarse").tessellated, 200U);
  EXPECT_EQ(primitives_of(capture, lesson, "fine").tessellated, 200U * 37);
  const PrimitiveCounts excessive = primitives_of(capture, lesson, "excessive");
  EXPECT_GT(excessive.culled, excessive.rasterized);
  EXPECT_GT(capture.draws[2].counts[Counter::Quads], 3 * capture.draws[0].counts[Counter::Quads]);
  EXPECT_GT(lesson.differences(-4.2, 0), 10'000);
}

TEST(Gallery, UrpCutsOutWithLitAndWithAGraph) {
  const Lesson lesson("urp_cutout");
  for (const char* object : {"leaves", "dissolve"}) {
    EXPECT_GT(lesson.total(Counter::Discarded, object), 5000U) << object;
    EXPECT_GT(lesson.total(Counter::Passed, object), 5000U) << object;
  }
  for (const Draw* draw : lesson.drawn().frame.draws()) EXPECT_EQ(draw->label.queue, 2450);
}

TEST(Gallery, UrpsBlendingModesCostTheSame) {
  const Lesson lesson("urp_blending");
  EXPECT_EQ(lesson.total(Counter::Shaded, "alpha"), lesson.total(Counter::Shaded, "additive"));
  EXPECT_EQ(lesson.total(Counter::Shaded, "alpha"), lesson.total(Counter::Shaded, "multiply"));
  const int bar = lesson.at(-6.35, -3)[2];  // Its blue, which the orange smoke has little of.
  EXPECT_LT(lesson.at(-4.2, -0.2)[2], bar);
  EXPECT_EQ(lesson.at(0, -0.2)[2], bar);
  EXPECT_LT(lesson.at(4.2, -0.2)[2], bar);
  EXPECT_LE(lesson.at(4.2, -0.2)[0], lesson.at(-6.35, -3)[0]);
}

TEST(Gallery, UrpMakesAnXRayAndAMaskWithRenderObjects) {
  const Lesson lesson("urp_xray");
  EXPECT_EQ(lesson.at(-3.2, -0.4), kXRay);
  EXPECT_EQ(hue(lesson.at(-3.2, 0.3)), 'r');
  EXPECT_EQ(hue(lesson.at(3.2, -0.5)), 'g');
  EXPECT_THAT(lesson.at(3.2, 0.6), is_near(kBackground));
  EXPECT_GE(lesson.count(Counter::StencilFailed, 3.2, 0.6), 1U);
}

TEST(Demo, TheSmokeCostsTheMost) {
  const Drawn drawn =
      draw_file(kSource / "data/demo/courtyard.yaml", {.size = glm::ivec2(320, 180)});
  const auto costliest = std::ranges::max_element(
      drawn.capture.draws, {}, [](const DrawResult& d) { return d.counts[Counter::Shaded]; });
  EXPECT_EQ(drawn.frame.draws().at(costliest - drawn.capture.draws.begin())->label.object, "smoke");
  EXPECT_TRUE(drawn.diagnostics.empty());
  EXPECT_TRUE(passes_compare(drawn.frame));
  const Capture atomic =
      renderer().render(drawn.frame, {.merge = MergePath::Atomic, .count = Counting::All});
  EXPECT_TRUE(same_pixels(atomic, drawn.capture));
  EXPECT_TRUE(same_counts(atomic, renderer().render(drawn.frame, {.count = Counting::All})));
  EXPECT_TRUE(
      same_pixels(renderer().render(drawn.frame, {.merge = MergePath::Atomic}), drawn.capture));
}

}  // namespace
}  // namespace impasto::test
