// Points and lines, against OpenGL's rules worked out in doubles, and against the driver.
#include <gmock/gmock.h>

#include "impasto/analysis.h"
#include "multistage.h"

namespace impasto::test {
namespace {

constexpr int kSide = 32;

// From window coordinates, with y running up.
Corner corner_at(glm::vec2 window, float z = 0, float w = 1) {
  return {glm::vec4(window * (2.0F / kSide) - 1.0F, z, 1) * w};
}

// OpenGL 4.5, section 14.5.1: the line meets the pixel's diamond, and does not end in it.
bool lights(glm::dvec2 from, glm::dvec2 to, glm::ivec2 pixel) {
  const auto turned = [&](glm::dvec2 point) {
    const glm::dvec2 offset = point - glm::dvec2(1e-5, 1e-10) - (glm::dvec2(pixel) + 0.5);
    return glm::dvec2(offset.x + offset.y, offset.x - offset.y);  // The diamond becomes a square.
  };
  const glm::dvec2 a = turned(from);
  const glm::dvec2 b = turned(to);
  double enters = 0;
  double leaves = INFINITY;
  for (int i = 0; i < 2; ++i) {
    const double span = (to.x - from.x) + (i == 0 ? 1 : -1) * (to.y - from.y);
    if (span == 0 && std::abs(a[i]) >= 0.5) return false;
    if (span == 0) continue;
    enters = std::max(enters, (std::copysign(0.5, -span) - a[i]) / span);
    leaves = std::min(leaves, (std::copysign(0.5, span) - a[i]) / span);
  }
  return enters < leaves && enters < 1 && std::max(std::abs(b.x), std::abs(b.y)) >= 0.5;
}

// Whether the line passes within the rasterizer's precision of a diamond's tip, but not through it.
bool grazes(glm::dvec2 from, glm::dvec2 to, glm::ivec2 pixel) {
  const glm::dvec2 span = to - from;
  const int x = std::abs(span.x) >= std::abs(span.y) ? 0 : 1;
  const double across = from[1 - x] + (pixel[x] + 0.5 - from[x]) * span[1 - x] / span[x];
  const bool is_exact = span[1 - x] == 0 || std::abs(span.x) == std::abs(span.y);
  return !is_exact && std::abs(across - std::round(across)) <= 1.0 / 256;
}

TEST(Lines, FollowTheDiamondExitRule) {
  const auto program = multistage_program("");
  std::mt19937 random(1);
  for (int i = 0; i < 400; ++i) {
    const float grid = i % 2 == 0 ? 4 : 256;  // The coarse one makes ties.
    const auto place = [&](float low, float high) {
      const float x = uniform(random, low, high);
      return glm::round(glm::vec2(x, uniform(random, low, high)) * grid) / grid;
    };
    const glm::vec2 from = place(12, 20);
    const glm::vec2 to = from + (i % 3 == 0 ? place(-11, 11) : place(-1.5F, 1.5F));
    const Frame frame = multistage_frame(
        program, mesh_of({corner_at(from), corner_at(to)}, Topology::Lines), kSide);
    const Capture capture = renderer().render(frame, {.count = Counting::Basic});
    for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
      const glm::ivec2 at(pixel % kSide, kSide - 1 - pixel / kSide);
      if (from != to && grazes(from, to, at)) continue;
      ASSERT_EQ(capture.counts[Counter::Rasterized][pixel],
                from != to && lights(from, to, at) ? 1U : 0U)
          << "(" << from.x << ", " << from.y << ") to (" << to.x << ", " << to.y << ") at " << at.x
          << ", " << at.y;
    }
  }
}

const std::string kSmooth = R"(#pragma fragment smooth
    float4 smooth(Corner i) : SV_Target { return i.color; })";

TEST(Lines, InterpolateAlongTheirMajorAxisInPerspective) {
  const glm::vec2 from(2.5F, 4.25F);
  const glm::vec2 to(29.5F, 17.75F);
  std::vector ends{corner_at(from, -0.5F, 1), corner_at(to, 0.5F, 4)};
  ends[0].color = glm::vec4(0);
  Frame frame =
      multistage_frame(multistage_program(kSmooth), mesh_of(ends, Topology::Lines), kSide);
  only_draw(frame).state.cull = Cull::Front;  // Neither applies to lines.
  only_draw(frame).state.offset_units = 1e6F;
  const Capture capture = renderer().render(frame, {.count = Counting::Basic});
  EXPECT_EQ(capture.draws[0].counts[Counter::Passed], 27U);
  for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
    if (capture.counts[Counter::Passed][pixel] == 0) continue;
    const float t = (static_cast<float>(pixel % kSide) + 0.5F - from.x) / (to.x - from.x);
    EXPECT_NEAR(capture.color_at(pixel).r, std::max(t / 4 / (1 - t + t / 4), 0.0F), 0.6 / 255);
    EXPECT_NEAR(capture.depth[pixel] / 16777215.0, 0.25 + t / 2, 1e-6);
  }
}

TEST(Lines, AreClippedToTheViewVolume) {
  const auto row = [](float y, glm::vec2 x, glm::vec2 z) {
    return std::vector{corner_at({x[0], y}, z[0]), corner_at({x[1], y}, z[1])};
  };
  const std::pair<std::vector<Corner>, std::uint64_t> cases[] = {
      {row(3.25F, {-100, 100}, {0, 0}), 32},
      {row(3.25F, {0, 32}, {-2, 2}), 16},
      {row(40, {0, 32}, {0, 0}), 0},
      {{corner_at({-9, 30}), corner_at({2, 42})}, 0},                 // Past a corner.
      {{{{0, 1.0F / kSide, 0, 1}}, {{2, -1.0F / kSide, 0, -1}}}, 16}  // Behind the eye.
  };
  const auto program = multistage_program("");
  for (const auto& [ends, pixels] : cases) {
    const DrawResult result =
        renderer()
            .render(multistage_frame(program, mesh_of(ends, Topology::Lines), kSide),
                    {.count = Counting::All})
            .draws[0];
    EXPECT_EQ(result.counts[Counter::Passed], pixels);
    EXPECT_EQ(result.primitives.rasterized, pixels > 0 ? 1U : 0U);
  }
}

const std::string kSized = R"(#pragma vertex sized
    Painted sized(Corner corner, out float size : PSIZE) { Painted o = {corner.position, corner.color}; size = corner.data.x; return o; })";

TEST(Points, AreSquaresOfTheirSize) {
  const struct {
    glm::vec2 centre;
    float size;
    std::uint64_t pixels;
  } cases[] = {{{5.2F, 7.9F}, 1, 1}, {{5, 7}, 1, 1},         {{5.5F, 7.5F}, 0, 1},
               {{8, 8}, 4, 16},      {{8.5F, 8}, 2.5F, 6},   {{1, 1}, 6, 16},
               {{-0.5F, 8}, 6, 0},   {{16, 16}, 1e9F, 1024}, {{16, 16}, NAN, 1}};
  const auto program = multistage_program(kSized);
  for (const auto& [centre, size, pixels] : cases) {
    Corner corner = corner_at(centre);
    corner.data.x = size;
    const Capture capture =
        renderer().render(multistage_frame(program, mesh_of({corner}, Topology::Points), kSide),
                          {.count = Counting::Basic});
    EXPECT_EQ(capture.draws[0].counts[Counter::Passed], pixels) << centre.x << ", size " << size;
  }
}

Frame random_primitives(Topology topology, const std::string& code) {
  std::mt19937 random(4);
  std::vector<Corner> corners(200);
  for (Corner& corner : corners) {
    const float w = uniform(random, 1, 2);
    for (int i = 0; i < 4; ++i) {
      corner.position[i] = i < 3 ? uniform(random, -1.1F, 1.1F) * w : w;
      corner.color[i] = static_cast<float>(random() % 256) / 255;
    }
    corner.data.x = uniform(random, -2, 9);
  }
  Frame frame = multistage_frame(multistage_program(code), mesh_of(corners, topology), 250);
  const BlendEquation over{BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};
  only_draw(frame).state = {.blend = {over, over}};
  return frame;
}

TEST(Points, MergeLikeTrianglesAndMatchTheDriver) {
  const Frame frame = random_primitives(Topology::Points, kSized);
  EXPECT_TRUE(same_however_split(frame));
  if (on_llvmpipe()) {
    EXPECT_TRUE(
        same_pixels(renderer().render(frame, {.arithmetic = renderer().native_arithmetic()}),
                    renderer().render(frame, {.backend = Backend::Native})));
  }
}

// OpenGL lets a driver's line differ from the rule by one fragment.
TEST(Lines, MergeLikeTrianglesAndMatchTheDriver) {
  Frame frame = random_primitives(Topology::Lines, kSmooth);
  EXPECT_TRUE(same_however_split(frame));
  if (on_llvmpipe()) {
    EXPECT_TRUE(passes_compare(frame));
  }
  only_draw(frame).state.depth_test = Compare::Always;
  const auto passed = [&](Backend backend) {
    return static_cast<double>(renderer()
                                   .render(frame, {.backend = backend, .count = Counting::Basic})
                                   .draws[0]
                                   .counts[Counter::Passed]);
  };
  EXPECT_NEAR(passed(Backend::Compute), passed(Backend::Native),
              only_draw(frame).mesh->primitive_count());
}

}  // namespace
}  // namespace impasto::test
