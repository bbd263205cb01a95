// Each finding's saving must be what mending the scene really saves.
#include "flat_project.h"

namespace impasto::test {
namespace {

class UnityRemedies : public FlatProject {
 protected:
  static std::vector<Remedy> remedies_of(const Drawn& drawn) {
    return find_remedies(renderer(), drawn.frame,
                         renderer().render(drawn.frame, {.count = Counting::All}));
  }
  static std::uint64_t all_shaded(const Drawn& drawn) {
    return totals_of(drawn.frame, drawn.capture).counts[Counter::Shaded];
  }

  // Returns the finding's message.
  std::string expect_remedy(const char* rule, const std::string& faulty,
                            const std::string& mended) const {
    const Drawn before = picture_of(faulty), after = picture_of(mended);
    const std::vector<Remedy> remedies = remedies_of(before);
    EXPECT_THAT(remedies_of(after), IsEmpty());
    EXPECT_EQ(remedies.size(), 1U);
    if (remedies.empty()) return {};
    EXPECT_EQ(remedies[0].finding.rule, rule);
    EXPECT_EQ(remedies[0].saved, all_shaded(before) - all_shaded(after));
    EXPECT_EQ(before.capture.color, after.capture.color);
    return remedies[0].finding.message;
  }

  static std::string panel(int id, const std::string& name, const std::string& fields,
                           const std::string& rect = kStretched, int parent = 1000) {
    return element(id, name, parent, {ui(kImage, fields)}, rect);
  }
};

TEST_F(UnityRemedies, AnInvisibleImage) {
  const auto scene = [](int culls) {
    return canvas() +
           element(10, "Catcher", 1000,
                   {ui(kImage, rgba(1, 1, 1, 0)),
                    {222, fmt::format("m_CullTransparentMesh: {}", culls)}},
                   kStretched) +
           panel(20, "Dot", "", sized(4, 4));
  };
  EXPECT_THAT(expect_remedy("invisible-image", scene(0), scene(1)),
              HasSubstr("'UI/Catcher' is clear"));
}

TEST_F(UnityRemedies, AnImageWithAClearSpriteOrTheFaintestAlpha) {
  image("clear.tga", {4, 4}, [](int, int) { return glm::ivec4(255, 255, 255, 0); });
  const std::string dot = panel(20, "Dot", "", sized(4, 4));
  expect_remedy("invisible-image", canvas() + panel(10, "Catcher", sprite_ref("clear.tga")) + dot,
                canvas() + dot);
  const std::vector<Remedy> faint =
      remedies_of(picture_of(canvas() + panel(10, "Catcher", rgba(1, 1, 1, 1.0F / 255))));
  ASSERT_EQ(faint.size(), 1U);
  EXPECT_EQ(faint[0].saved, 1024U);
  // It changes no pixel, but is not clear.
  EXPECT_THAT(remedies_of(picture_of(canvas() + panel(10, "Page", "") +
                                     panel(30, "Same", "", sized(4, 4)))),
              IsEmpty());
}

TEST_F(UnityRemedies, ACentreThatIsClearOrCovered) {
  const std::string border = "spriteBorder: {x: 4, y: 4, z: 4, w: 4}";
  white("solid.tga", 12, border);
  image(
      "hollow.tga", {12, 12},
      [](int x, int y) { return glm::ivec4(x / 4 == 1 && y / 4 == 1 ? 0 : 255); }, border);
  const auto frame = [](const std::string& sprite, int fills) {
    return canvas() + panel(10, "Frame",
                            sprite_ref(sprite) + fmt::format("m_Type: 1, m_FillCenter: {}", fills));
  };
  expect_remedy("hidden-centre", frame("hollow.tga", 1), frame("hollow.tga", 0));
  const std::string cover = panel(20, "Page", rgba(1, 0, 0), sized(26, 26));
  expect_remedy("hidden-centre", frame("solid.tga", 1) + cover, frame("solid.tga", 0) + cover);
  EXPECT_THAT(remedies_of(picture_of(frame("solid.tga", 1) +
                                     panel(20, "Page", rgba(1, 0, 0), sized(22, 26)))),
              IsEmpty());
}

TEST_F(UnityRemedies, AMaskThatIsARectangle) {
  const auto scene = [](const Components& mask, const std::string& turn = "") {
    return canvas() + element(10, "View", 1000, mask, sized(20, 20) + turn) +
           panel(20, "Row", "", sized(24, 4), 10) + panel(30, "Far", "", sized(4, 2, 0, 14), 10);
  };
  const Components mask{ui(kImage), ui(kMask, "m_ShowMaskGraphic: 0")};
  expect_remedy("mask-could-be-rect", scene(mask), scene({ui(kRectMask)}));
  EXPECT_THAT(remedies_of(picture_of(scene(mask, "m_LocalRotation: {x: 0, y: 0, z: 0.3, w: 1}"))),
              IsEmpty());
  EXPECT_THAT(
      remedies_of(picture_of(scene({ui(kImage, "m_Sprite: " + built_in_ref(10913)), mask[1]}))),
      IsEmpty());
  // A small round mask on a large screen is no rectangle either.
  EXPECT_THAT(
      remedies_of(picture_of(scene({ui(kImage, "m_Sprite: " + built_in_ref(10913)), mask[1]}),
                             {.size = glm::ivec2(640)})),
      IsEmpty());
}

TEST_F(UnityRemedies, ACameraUnderAPanel) {
  const auto scene = [](int mask, float alpha) {
    return flat_camera(9000, "Eye", fmt::format("m_CullingMask: {{m_Bits: {}}}", mask)) +
           game_object(500, "World", shows()) + canvas() + panel(10, "Shop", rgba(0, 0, 1, alpha));
  };
  EXPECT_THAT(expect_remedy("camera-under-panel", scene(1, 1), scene(0, 1)),
              HasSubstr("'Eye' still draws under 'UI/Shop'"));
  EXPECT_THAT(remedies_of(picture_of(scene(1, 0.98F))), IsEmpty());
}

TEST_F(UnityRemedies, ACameraUnderSeveralPanels) {
  const auto scene = [](int mask) {
    return flat_camera(9000, "Eye", fmt::format("m_CullingMask: {{m_Bits: {}}}", mask)) +
           game_object(500, "World", shows()) + canvas() +
           panel(10, "Top", "", sized(32, 16, 0, 8)) +
           panel(20, "Bottom", "", sized(32, 16, 0, -8)) + panel(30, "Dim", rgba(0, 0, 0, 0.5F));
  };
  EXPECT_THAT(expect_remedy("camera-under-panel", scene(1), scene(0)),
              AllOf(HasSubstr("and other panels"), Not(HasSubstr("Dim"))));
}

TEST_F(UnityRemedies, AnAdditiveLayerBehindTwoHalves) {
  white("w.tga");
  material("add.mat", built_in_ref(200));
  const std::string kept = flat_camera() + canvas() + panel(10, "Top", "", sized(32, 16, 0, 8)) +
                           panel(20, "Bottom", "", sized(16, 16, -8, -8));
  const std::string glow = game_object(
      100, "Glow", {{212, sprite_ref("w.tga") + "m_Materials: [" + ref(2100000, "add.mat") + "]"}},
      at(-0.25F, 0, 0) + "m_LocalScale: {x: 0.5, y: 1, z: 1}");
  EXPECT_THAT(expect_remedy("covered-layers", kept + glow, kept),
              HasSubstr("'Glow' is wholly behind solid layers, such as"));
}

TEST_F(UnityRemedies, LayersBehindASolidSprite) {
  white("w.tga");
  const auto layer = [](int order, const std::string& name, float alpha,
                        const std::string& transform = "") {
    return game_object(
        10 * order, name,
        {{212, sprite_ref("w.tga") + rgba(0.2F * static_cast<float>(order), 0, 1, alpha) +
                   fmt::format("m_SortingOrder: {}", order)}},
        transform);
  };
  // One that peeps out, and one in front, must both stay.
  const std::string kept = flat_camera(9000, "Eye", "", 1) + layer(3, "Peeps", 1, at(0.1F, 0, 0)) +
                           layer(4, "Wall", 1, at(0, 0, 2)) + layer(5, "Haze", 0.5F);
  EXPECT_THAT(
      expect_remedy("covered-layers", kept + layer(1, "Sky", 1) + layer(2, "Mist", 0.5F), kept),
      HasSubstr("'Sky' and 'Mist' are wholly behind 'Wall', which is solid: not drawing them saves "
                "512 fragments, 40%"));
  // The wall is farther than what it covers, by design.
  const Drawn drawn = picture_of(kept);
  EXPECT_EQ(find_sort_errors(renderer(), drawn.frame, drawn.capture).pixels, 0U);
}

TEST_F(UnityRemedies, AMaskedPanelHidesOnlyWhereItShows) {
  const auto scene = [](const std::string& hidden) {
    return canvas() + hidden + panel(20, "Seen", rgba(0, 1, 0), sized(4, 4, 12, 12)) +
           element(
               30, "Round", 1000,
               {ui(kImage, "m_Sprite: " + built_in_ref(10913)), ui(kMask, "m_ShowMaskGraphic: 0")},
               sized(20, 20)) +
           panel(40, "Cover", rgba(1, 0, 0), sized(32, 32), 30);
  };
  EXPECT_THAT(
      expect_remedy("covered-layers", scene(panel(10, "Under", "", sized(4, 4))), scene("")),
      HasSubstr("'UI/Under' is wholly"));
}

TEST_F(UnityRemedies, TheDemoHasTheFaultsThatItsPageNames) {
  const Drawn drawn =
      draw_file(kSource / "data/unity/Assets/Scenes/Meadow.unity", {.size = glm::ivec2(320, 180)});
  std::vector<std::string> rules;
  for (const Remedy& remedy : remedies_of(drawn)) rules.push_back(remedy.finding.rule);
  EXPECT_THAT(rules, testing::UnorderedElementsAre("covered-layers", "invisible-image",
                                                   "mask-could-be-rect", "hidden-centre"));
  EXPECT_THAT(drawn.diagnostics, IsEmpty());
}

}  // namespace
}  // namespace impasto::test
