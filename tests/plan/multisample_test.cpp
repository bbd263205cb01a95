// MSAA from a scene file to its picture, counts and explanations.
#include <gmock/gmock.h>

#include "impasto/report.h"
#include "workspace.h"

namespace impasto::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Multisample : public testing::Test {
 protected:
  // A quad whose right edge runs down the middle of column 16, over black. Of four samples, 0 and 2
  // are to the left of it.
  std::string half_covered(const std::string& code, const std::string& state = "",
                           int samples = 4) const {
    space.write("a.shader", image_shader(code, state));
    return kSmallScene + fmt::format(
                             "samples: {}\nmaterials: {{a: {{shader: a.shader}}}}\nobjects:\n"
                             "- {{mesh: quad, material: a, position: [-0.484375, 0, 0]}}\n",
                             samples);
  }
  static std::string returning(const std::string& color) {
    return "float4 frag(v2f_img i) : SV_Target { return " + color + "; }";
  }

  Workspace space;
};

TEST_F(Multisample, AnEdgeIsShadedOnceAndResolvedToItsShare) {
  for (const int samples : {2, 4, 8}) {
    const Drawn drawn = space.draw(half_covered(returning("1"), "", samples));
    EXPECT_THAT(drawn.at(16, 9), ElementsAre(128, 128, 128, 255)) << samples;
    EXPECT_EQ(drawn.count(Counter::Shaded, 16, 9), 1U);
    // The diagonal's pixels have a fragment of each triangle, and no sample twice.
    EXPECT_EQ(drawn.capture.draws[0].counts[Counter::SamplesPassed], 33U * 16 * samples);
  }
  const Drawn plain = space.draw(half_covered(returning("1")), {.samples = 1});
  EXPECT_EQ(plain.capture.draws[0].counts[Counter::SamplesPassed],
            plain.capture.draws[0].counts[Counter::Passed]);
}

TEST_F(Multisample, SrgbIsResolvedAsLightAndHdrIsNotClamped) {
  const Drawn srgb = space.draw("color_space: linear\n" + half_covered(returning("1")));
  EXPECT_EQ(srgb.at(16, 9)[0], 188);
  EXPECT_TRUE(passes_compare(srgb.frame));
  const Drawn hdr = space.draw("hdr: true\n" + half_covered(returning("6")));
  EXPECT_EQ(hdr.capture.color_at(hdr.capture.index(16, 9)).r, 3);
  EXPECT_TRUE(passes_compare(hdr.frame));
}

TEST_F(Multisample, CentroidStaysInsideTheTriangle) {
  const Drawn drawn = space.draw(half_covered(
      "float4 frag(centroid float2 uv : TEXCOORD0) : SV_Target { return uv.x < 0.999; }"));
  EXPECT_EQ(drawn.at(16, 9)[0], 128);
  EXPECT_TRUE(passes_compare(drawn.frame));
  EXPECT_EQ(space.draw(half_covered(returning("i.uv.x < 0.999"))).at(16, 9)[0], 0);
}

TEST_F(Multisample, AlphaAndCoverageChooseSamples) {
  const auto red_of = [&](const std::string& code, const char* state, int samples = 4) {
    const Drawn drawn = space.draw(half_covered(code, state, samples));
    EXPECT_TRUE(passes_compare(drawn.frame)) << code;
    EXPECT_EQ(drawn.frame.accounting.approximate.size(), samples == 1 ? 1U : 0U);
    return drawn.at(3, 3)[0];
  };
  EXPECT_EQ(red_of(returning("float4(1, 1, 1, 0.2)"), "AlphaToMask On"), 64);
  EXPECT_EQ(red_of(returning("float4(1, 1, 1, 0.2)"), "AlphaToMask On", 1), 255);
  const std::string masks =
      "float4 frag(uint own : SV_Coverage, out uint kept : SV_Coverage) : SV_Target { kept = own "
      ">> 1; return 1; }";
  EXPECT_EQ(red_of(masks, ""), 191);
  EXPECT_EQ(red_of(masks, "", 1), 255);
}

TEST_F(Multisample, AGrabIsResolvedAndADepthCopyIsTheFarthest) {
  space.write("show.shader", image_shader("sampler2D _Seen; " + returning("tex2D(_Seen, i.uv).r")));
  for (const Aspect aspect : {Aspect::Color, Aspect::Depth}) {
    Frame frame =
        space.plan(half_covered(returning("1")).insert(kSmallScene.size(), "lights: []\n"));
    Draw shows =
        *space
             .plan(kSmallScene +
                   "materials: {a: {shader: show.shader}}\nobjects: [{mesh: quad, material: a}]")
             .draws()[0];
    shows.bindings.textures["_Seen"] = {.sampler = {.filter = Filter::Point}};
    frame.steps.insert(frame.steps.end(), {Copy{.aspect = aspect}, shows});
    EXPECT_EQ(rgba(renderer().render(frame), 16, 9)[0], aspect == Aspect::Color ? 128 : 255);
    EXPECT_EQ(rgba(renderer().render(frame), 15, 9)[0], aspect == Aspect::Color ? 255 : 102);
    EXPECT_TRUE(passes_compare(frame));
  }
}

TEST_F(Multisample, PixelShowsEachSample) {
  const Frame frame = space.plan(half_covered(returning("float4(1, 1, 1, 0.2)"), "AlphaToMask On"));
  const Capture traced = trace_pixel(renderer(), frame, {16, 20});
  ASSERT_EQ(traced.history.size(), 2U);
  EXPECT_THAT(history_summary(frame, traced, {16, 20}),
              AllOf(HasSubstr("sample 0: passed"), HasSubstr("sample 2: discarded"),
                    HasSubstr("met 1 fragment, and 1 passed"),
                    HasSubstr("Resolved, it holds colour (64, 64, 64")));
}

TEST_F(Multisample, CutoutsAreTriedTheOtherTwoWays) {
  const auto others = [&](const std::string& scene) {
    const Drawn drawn = space.draw(scene);
    std::map<std::string_view, std::uint64_t> changed;
    for (const ReplannedFrame& other : cutout_alternatives(drawn.frame, drawn.capture))
      changed[name_of(other.change)] = try_change(renderer(), drawn.capture, other).changed_pixels;
    return changed;
  };
  using testing::Pair;
  // Half of the samples, and half of the colour by blending, are the same grey but at the edge.
  EXPECT_THAT(others(half_covered(returning("float4(1, 1, 1, 0.4999)"), "AlphaToMask On")),
              ElementsAre(Pair("as-blended", testing::Gt(0)), Pair("as-cutout", 17 * 32)));
  EXPECT_THAT(others(half_covered(
                  "float4 frag(v2f_img i) : SV_Target { clip(i.uv.y - 0.5); return 1; }", "", 1)),
              ElementsAre(Pair("as-blended", 0), Pair("as-coverage", 16)));
  EXPECT_THAT(others(half_covered(returning("1"))), testing::IsEmpty());
}

}  // namespace
}  // namespace impasto::test
