// A bad value costs only the part of a scene that holds it.
#include <regex>

#include "flat_project.h"

namespace impasto::test {
namespace {

using UnityDamage = FlatProject;

TEST_F(UnityDamage, NoBadNumberInAComponentStopsTheScene) {
  white("w.tga");
  const std::string healthy = game_object(10, "Healthy", shows());
  const std::string on = "m_Enabled: 1, ";
  const std::string others =
      record(104, 2, "m_Fog: 1, m_FogDensity: 0.1") +
      game_object(20, "Eye", {{20, on + "m_Depth: 1, field of view: 60, m_HDR: 0"}}, at(0, 0, -5)) +
      game_object(30, "Lamp", {{108, on + "m_Intensity: 1, m_Type: 1"}}) +
      game_object(40, "Group", {{210, on + "m_SortingOrder: 1"}, {212, on + sprite_ref("w.tga")}}) +
      game_object(50, "Levels", {{205, on + "m_Size: 1"}, {95, on}, {114, on}, {65, on}}) +
      canvas(on + "m_RenderMode: 0", {ui(kScaler, on + "m_ScaleFactor: 1")}) +
      element(60, "Button", 1000,
              {ui(kImage, on),
               ui(kMask, on),
               ui(kRow, on + "m_Spacing: 1"),
               {225, on + "m_Alpha: 1"},
               ui(kButton, on + "m_Colors: {m_ColorMultiplier: 1}")},
              sized(4, 4));
  const std::regex number(R"((m_(?!GameObject|Father)\w+|view|\bx): ([-0-9.]+))");
  int tried = 0;
  for (auto found = std::sregex_iterator(others.begin(), others.end(), number);
       found != std::sregex_iterator(); ++found, ++tried) {
    const std::string damaged =
        std::string(others).replace(found->position(2), found->length(2), "NaN");
    SCOPED_TRACE(others.substr(std::max<std::ptrdiff_t>(found->position() - 60, 0), 90));
    Scene scene;
    EXPECT_NO_THROW(scene = scene_of(healthy + damaged));
    EXPECT_THAT(names_in(scene), Contains("Healthy"));
  }
  EXPECT_GT(tried, 30);
}

TEST_F(UnityDamage, ABadLightIsNamed) {
  EXPECT_THAT(causes_of(frame_of(game_object(30, "Lamp", {{108, "m_Intensity: NaN"}}))),
              AllOf(HasSubstr("Lamp"), HasSubstr("m_Intensity")));
}

TEST_F(UnityDamage, AMaskWithAMissingSpriteStillMasks) {
  const Drawn drawn = picture_of(
      canvas() +
      element(10, "View", 1000, {ui(kImage, sprite_ref("gone.png")), ui(kMask)}, sized(8, 8)) +
      element(20, "Page", 10, {ui(kImage)}, sized(20, 20)));
  ASSERT_EQ(drawn.frame.accounting.left_out.size(), 1U);
  EXPECT_EQ(drawn.capture.draws.at(1).counts[Counter::Shaded], 64U);
}

}  // namespace
}  // namespace impasto::test
