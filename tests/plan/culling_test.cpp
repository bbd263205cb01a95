// What the camera, a light and a shadow map leave out.
#include "culling.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "planned.h"
#include "view.h"

namespace impasto::test {
namespace {

TEST(Culling, TheCameraDrawsWhatItsBoundsTouch) {
  struct Case {
    const char *name, *lens, *placing;
    bool drawn;
  };
  constexpr const char *kWide = "fov: 90", *kFlat = "orthographic_size: 2";
  const Case cases[] = {
      {"ahead", kWide, "position: [0, 0, 5]", true},
      {"behind", kWide, "position: [0, 0, -5]", false},
      {"around the camera", kWide, "scale: 100", true},
      {"before the near plane", kWide, "position: [0, 0, 0.4]", false},
      {"across the far plane", kWide, "position: [0, 0, 10.4]", true},
      {"past the far plane", kWide, "position: [0, 0, 10.6]", false},
      {"a corner in at the right", kWide, "position: [11.4, 0, 5]", true},
      {"just out at the right", kWide, "position: [11.6, 0, 5]", false},
      {"just out at the left", kWide, "position: [-11.6, 0, 5]", false},
      {"a corner in at the top", kWide, "position: [0, 5.9, 5]", true},
      {"just out at the top", kWide, "position: [0, 6.1, 5]", false},
      {"just out at the bottom", kWide, "position: [0, -6.1, 5]", false},
      {"in, with no perspective", kFlat, "position: [4.4, 2.4, 5]", true},
      {"out, with no perspective", kFlat, "position: [4.6, 0, 9]", false},
      {"bounds given in view", kWide,
       "position: [0, 0, -5], bounds: {center: [0, 0, 5], size: [1, 1, 1]}", true},
      {"bounds given out of view", kWide,
       "position: [0, 0, 5], bounds: {center: [0, 0, -5], size: [1, 1, 1]}", false}};
  const Workspace space;
  for (const Case& c : cases) {
    const Frame frame = space.plan(fmt::format(
        "size: [64, 32]\ncamera: {{position: [0, 0, 0], near: 1, far: 10, {}}}\n"
        "materials: {{m: {{shader: Unlit/Color}}}}\nobjects: [{{mesh: cube, material: m, {}}}]",
        c.lens, c.placing));
    EXPECT_EQ(frame.draws().size(), c.drawn ? 1U : 0U) << c.name;
    EXPECT_EQ(frame.accounting.renderers.culled, c.drawn ? 0U : 1U) << c.name;
    EXPECT_EQ(frame.accounting.renderers.active(), 1U) << c.name;
  }
}

TEST(Culling, ACasterIsDrawnIfItsShadowMayFallInView) {
  const Frame frame = Workspace().plan(R"(size: [32, 32]
camera: {position: [0, 0, 0], fov: 30}
shadow_distance: 20
shadow_cascades: 1
lights: [{rotation: [90, 0, 0], shadows: true}]
materials: {m: {shader: Diffuse}}
objects:
  - {name: seen, mesh: cube, material: m, position: [0, 0, 10]}
  - {name: above, mesh: cube, material: m, position: [0, 500, 11]}
  - {name: below, mesh: cube, material: m, position: [0, -9, 10]}
  - {name: aside, mesh: cube, material: m, position: [9, 9, 10]}
  - {name: behind, mesh: cube, material: m, position: [0, 9, -5]}
  - {name: distant, mesh: cube, material: m, position: [0, 0, 30]})");
  EXPECT_EQ(objects_on(frame, "shadow_map"), "seen above");
  EXPECT_EQ(objects_on(frame, "depth_texture"), "seen distant");
  EXPECT_EQ(objects_on(frame, "camera"), "seen distant");
}

TEST(Culling, AnEmitterWithNoParticlesIsNotDrawn) {
  EXPECT_THAT(Workspace().plan(kSmallScene + "objects: [{particles: {count: 0}}]").draws(),
              testing::IsEmpty());
}

// Each test may keep too much, and must never drop a box that holds a point which matters.
TEST(Culling, NothingThatMattersIsDropped) {
  std::mt19937 dice(1);
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(dice() >> 8) * 0x1p-24F;
  };
  const auto point = [&](float reach) {
    return glm::vec3{between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  };
  const auto box_around = [&](const glm::vec3& place) {
    return Bounds{place - glm::abs(point(2)) - 0.01F, place + glm::abs(point(2)) + 0.01F};
  };
  for (int round = 0; round < 2000; ++round) {
    Camera camera{
        .position = point(50), .forward = glm::normalize(point(1)), .fov = between(5, 150)};
    if (round % 2 == 0) camera.orthographic_size = between(1, 9);
    const float depth = between(1, 30);
    const float half =
        camera.orthographic_size.value_or(depth * std::tan(glm::radians(camera.fov) / 2));
    const glm::mat4 basis = basis_of(camera.position, camera.forward, camera.up);
    const glm::vec3 seen =
        basis * glm::vec4{2 * between(-half, half), between(-half, half), depth, 1};
    const Frustum frustum(camera, 2, 1, 30);
    const glm::vec3 ray = glm::normalize(point(1));
    ASSERT_TRUE(frustum.volume().touches(box_around(seen))) << round;
    ASSERT_TRUE(frustum.casters_along(ray).touches(box_around(seen - ray * between(0, 200))))
        << round;

    const Light spot{LightType::Spot, camera.position, camera.forward, {}, 1, 31, camera.fov};
    const float off_axis = glm::radians(between(0, camera.fov / 2)), turn = between(0, 7);
    const glm::vec3 way(std::sin(off_axis) * glm::vec2(std::cos(turn), std::sin(turn)),
                        std::cos(off_axis));
    ASSERT_TRUE(LightReach(spot).touches(box_around(basis * glm::vec4(way * depth, 1)))) << round;
  }
}

}  // namespace
}  // namespace impasto::test
