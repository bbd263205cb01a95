// Canvases: their layout, graphics, masks and draw calls. The screen is 200 by 100 unless said.
#include <random>

#include "flat_project.h"
#include "ui/canvas_batches.h"

namespace impasto::test {
namespace {

class UnityCanvas : public FlatProject {
 protected:
  static std::string box(int id, const std::string& name, int parent = 1000,
                         const std::string& rect = sized(20, 10), Components more = {}) {
    more.push_back(ui(kImage));
    return element(id, name, parent, more, rect);
  }
  static Component wish(float least, float preferred, float flexible) {
    return ui(
        kElement,
        fmt::format(
            "m_MinWidth: {}, m_PreferredWidth: {}, m_FlexibleWidth: {}, m_PreferredHeight: 10",
            least, preferred, flexible));
  }
  static std::string group(UiClass kind, const std::string& fields,
                           const std::string& rect = kStretched, Components more = {}) {
    more.push_back(ui(kind, fields));
    return canvas() + box(100, "Group", 1000, rect, more);
  }
};

TEST_F(UnityCanvas, AnchorsPivotsAndParents) {
  const Frame frame = screen_of(
      canvas() + box(10, "Middle") +
      box(20, "Corner", 1000,
          xy("m_AnchorMin", 1, 1) + xy("m_AnchorMax", 1, 1) + xy("m_Pivot", 1, 1) +
              sized(40, 20, -5, -5)) +
      box(30, "Inset", 20, xy("m_AnchorMin", 0, 0) + xy("m_AnchorMax", 0.5F, 1) + sized(-4, -2)) +
      box(40, "Turned", 1000,
          sized(20, 10) +
              "m_LocalRotation: {x: 0, y: 0, z: 1, w: 1}, m_LocalScale: {x: 2, y: 1, z: 1}"));
  EXPECT_TRUE(is_near(on_screen(frame, "Middle"), {90, 45, 110, 55}));
  EXPECT_TRUE(is_near(on_screen(frame, "Corner"), {155, 75, 195, 95}));
  EXPECT_TRUE(is_near(on_screen(frame, "Inset"), {157, 76, 173, 94}));
  EXPECT_TRUE(is_near(on_screen(frame, "Turned"), {95, 30, 105, 70}));
  EXPECT_EQ(draw_of(frame, "Middle").label.camera, "");
  EXPECT_EQ(causes_of(frame), "");
}

TEST_F(UnityCanvas, TheScalerHasEachMode) {
  const auto width = [&](const std::string& fields) {
    const glm::vec4 sides = on_screen(
        screen_of(canvas("", {ui(kScaler, xy("m_ReferenceResolution", 50, 100) + fields)}) +
                  box(10, "B")),
        "B");
    return sides.z - sides.x;
  };
  EXPECT_FLOAT_EQ(width("m_ScaleFactor: 3"), 60);
  EXPECT_FLOAT_EQ(width("m_UiScaleMode: 1"), 80);
  EXPECT_FLOAT_EQ(width("m_UiScaleMode: 1, m_MatchWidthOrHeight: 0.5"), 40);
  EXPECT_FLOAT_EQ(width("m_UiScaleMode: 1, m_ScreenMatchMode: 1"), 20);
  EXPECT_FLOAT_EQ(width("m_UiScaleMode: 1, m_ScreenMatchMode: 2"), 80);
  EXPECT_FLOAT_EQ(width("m_UiScaleMode: 2, m_FallbackScreenDPI: 144"), 40);
}

TEST_F(UnityCanvas, ABasedSceneIsLaidOutForItsOwnSize) {
  objects("s.unity", canvas() + box(10, "B"));
  Diagnostics ignored;
  const Frame frame =
      plan_file(space.write("b.yaml", "{base: Assets/s.unity, size: [40, 80]}"), {}, ignored);
  EXPECT_TRUE(is_near(on_screen(frame, "B"), {10, 35, 30, 45}));
}

TEST_F(UnityCanvas, AnOverlayGoesOverTheResolvedPicture) {
  const Drawn drawn = picture_of(
      flat_camera() + game_object(500, "Quad", shows()) + canvas() + box(10, "B"), {.samples = 4});
  EXPECT_EQ(drawn.frame.samples_of(draw_of(drawn.frame, "Quad")), 4);
  EXPECT_EQ(drawn.frame.samples_of(draw_of(drawn.frame, "B")), 1);
  const Counts& counts = drawn.capture.draws.back().counts;
  EXPECT_EQ(counts[Counter::SamplesPassed], counts[Counter::Passed]);
  EXPECT_TRUE(passes_compare(drawn.frame));
}

TEST_F(UnityCanvas, EachRenderModeHasItsPlaceInTheOrder) {
  const std::string world =
      game_object(9000, "Eye", {{20, ""}}, at(3, 0, 0)) +
      game_object(500, "Glass", shows(kQuad, built_in_ref(10754)), at(3, 0, 10));
  const auto frame_with = [&](const std::string& fields,
                              const LoadOptions& options = {.size = glm::ivec2(200, 100)}) {
    return frame_of(canvas(fields) + box(10, "B") + world, options);
  };
  const std::string of_camera = "m_RenderMode: 1, m_Camera: " + ref(9002);
  EXPECT_EQ(objects_on(frame_with(""), "camera"), "Glass UI/B");
  EXPECT_EQ(objects_on(frame_with(of_camera), "camera"), "UI/B Glass");
  EXPECT_EQ(objects_on(frame_with(of_camera + ", m_PlaneDistance: 5"), "camera"), "Glass UI/B");
  EXPECT_EQ(objects_on(frame_with("", {.camera = "Eye"}), "camera"), "Glass");
  EXPECT_TRUE(is_near(on_screen(frame_with(of_camera), "B"), {90, 45, 110, 55}));
  EXPECT_EQ(draw_of(frame_with(of_camera), "B").state.depth_test, Compare::LEqual);
  EXPECT_EQ(draw_of(frame_with("m_RenderMode: 1"), "B").state.depth_test, Compare::Always);

  const Frame in_world =
      screen_of(flat_camera(9000, "Eye", "", 5) +
                element(1000, "UI", 0, {{223, "m_RenderMode: 2"}},
                        sized(100, 100, 2, 0) + "m_LocalScale: {x: 0.1, y: 0.1, z: 1}") +
                box(10, "B"));
  EXPECT_TRUE(is_near(on_screen(in_world, "B"), {110, 45, 130, 55}));
}

TEST_F(UnityCanvas, NestedCanvasesSortAndHide) {
  const Frame frame = screen_of(
      canvas() + box(10, "Raised", 1000, "", {{223, "m_OverrideSorting: 1, m_SortingOrder: 1"}}) +
      box(20, "Plain", 1000, "", {{223, "m_SortingOrder: 5"}}) +
      box(30, "Off", 1000, "", {{223, "m_Enabled: 0"}}) + box(40, "Last") + box(50, "Stray", 0));
  EXPECT_EQ(objects_on(frame, "camera"), "UI/Plain UI/Last UI/Raised");
  EXPECT_EQ(frame.accounting.renderers.culled, 2U);
  EXPECT_EQ(batching_of(frame).after.draw_calls, 3U);
}

TEST_F(UnityCanvas, APrefabWithoutOneIsLentACanvas) {
  Diagnostics ignored;
  const Frame frame =
      plan_file(objects("b.prefab", box(10, "B", 0)), {.size = glm::ivec2(200, 100)}, ignored);
  EXPECT_TRUE(is_near(on_screen(frame, "B"), {90, 45, 110, 55}));
}

TEST_F(UnityCanvas, ARowSharesOutItsRoom) {
  const std::string plain =
      "m_ChildForceExpandWidth: 0, m_ChildForceExpandHeight: 0, m_Spacing: 10, m_Padding: {m_Left: "
      "5, m_Right: 5, m_Top: 2}, ";
  const auto row = [&](const std::string& fields, const Component& a, const Component& b) {
    const Frame frame =
        screen_of(group(kRow, fields) + box(10, "A", 100, sized(0, 0), {a}) +
                  box(20, "Free", 100, sized(2, 2), {ui(kElement, "m_IgnoreLayout: 1")}) +
                  box(30, "B", 100, sized(0, 0), {b}));
    EXPECT_TRUE(is_near(on_screen(frame, "Free"), {99, 49, 101, 51}));
    return glm::vec4(on_screen(frame, "A").x, on_screen(frame, "A").z, on_screen(frame, "B").z,
                     on_screen(frame, "B").y);
  };
  EXPECT_TRUE(is_near(row(plain, wish(0, 30, 0), wish(0, 50, 0)), {5, 35, 95, 88}));
  EXPECT_TRUE(is_near(row(plain + "m_ChildAlignment: 8", wish(0, 30, 0), wish(0, 50, 0)),
                      {105, 135, 195, 0}));
  EXPECT_TRUE(is_near(row(plain, wish(0, 30, 1), wish(0, 50, 3)), {5, 60, 195, 88}));
  EXPECT_TRUE(is_near(row(plain, wish(100, 200, 0), wish(0, 60, 0)),
                      {5, 155, 195, 88}));  // Halfway to their least.
  EXPECT_TRUE(is_near(row("", wish(0, 30, 0), wish(0, 50, 0)), {0, 90, 200, 0}));
}

TEST_F(UnityCanvas, AColumnFitsItsContent) {
  const Frame frame =
      screen_of(group(kColumn,
                      "m_ChildControlWidth: 0, m_ChildControlHeight: 0, m_Spacing: 4, "
                      "m_ChildAlignment: 1, m_ReverseArrangement: 1",
                      sized(0, 0), {ui(kFitter, "m_HorizontalFit: 2, m_VerticalFit: 2")}) +
                box(10, "A", 100, sized(20, 10)) + box(20, "B", 100, sized(40, 6)));
  EXPECT_TRUE(is_near(on_screen(frame, "Group"), {80, 40, 120, 60}));
  EXPECT_TRUE(is_near(on_screen(frame, "A"), {90, 40, 110, 50}));
  EXPECT_TRUE(is_near(on_screen(frame, "B"), {80, 54, 120, 60}));
}

TEST_F(UnityCanvas, AGridHasEachOrder) {
  const auto last = [&](const std::string& fields) {
    std::string cells;
    for (int i = 1; i <= 5; ++i) cells += box(10 * i, std::to_string(i), 100, sized(0, 0));
    return on_screen(
        screen_of(group(kGrid, xy("m_CellSize", 50, 20) + xy("m_Spacing", 10, 5) + fields) + cells),
        "5");
  };
  EXPECT_TRUE(is_near(last(""), {60, 55, 110, 75}));
  EXPECT_TRUE(is_near(last("m_StartAxis: 1"), {60, 80, 110, 100}));
  EXPECT_TRUE(is_near(last("m_Constraint: 1, m_ConstraintCount: 2"), {0, 30, 50, 50}));
  EXPECT_TRUE(
      is_near(last("m_Constraint: 1, m_ConstraintCount: 2, m_StartCorner: 3, m_ChildAlignment: 4"),
              {105, 65, 155, 85}));
}

TEST_F(UnityCanvas, AnAspectIsKept) {
  const auto fitted = [&](int mode) {
    return on_screen(
        screen_of(canvas() +
                  box(10, "B", 1000, sized(40, 30),
                      {ui(kAspect, fmt::format("m_AspectMode: {}, m_AspectRatio: 4", mode))})),
        "B");
  };
  EXPECT_TRUE(is_near(fitted(1), {80, 45, 120, 55}));
  EXPECT_TRUE(is_near(fitted(2), {40, 35, 160, 65}));
  EXPECT_TRUE(is_near(fitted(3), {0, 25, 200, 75}));
  EXPECT_TRUE(is_near(fitted(4), {-100, 0, 300, 100}));
}

TEST_F(UnityCanvas, ControlsPlaceTheirParts) {
  const std::string driven = xy("m_AnchorMin", 0, 0) + xy("m_AnchorMax", 0, 0) + sized(0, 0);
  const Frame slider = screen_of(
      canvas() +
      box(10, "Slider", 1000, sized(100, 10),
          {ui(kSlider, "m_MaxValue: 4, m_Value: 1, m_Direction: 1, m_FillRect: " + ref(21))}) +
      box(20, "Fill", 10, driven));
  EXPECT_TRUE(is_near(on_screen(slider, "Fill"), {125, 45, 150, 55}));
  const auto scroll = [&](float height) {
    return screen_of(
        canvas() +
        box(10, "View", 1000, sized(100, 50),
            {ui(kScrollRect, fmt::format("m_Viewport: {}, m_Content: {}, m_VerticalScrollbar: {}, "
                                         "m_VerticalScrollbarVisibility: 2",
                                         ref(21), ref(31), ref(41)))}) +
        box(20, "Port", 10, driven) + box(30, "Content", 20, sized(10, height)) +
        box(40, "Bar", 10, sized(20, 50)));
  };
  EXPECT_TRUE(is_near(on_screen(scroll(80), "Port"), {60, 25, 140, 75}));
  EXPECT_TRUE(is_near(on_screen(scroll(40), "Port"), {50, 25, 150, 75}));
  EXPECT_THAT(objects_on(scroll(80), "camera"), HasSubstr("Bar"));
  EXPECT_THAT(objects_on(scroll(40), "camera"), Not(HasSubstr("Bar")));
}

TEST_F(UnityCanvas, AScrollViewSizesItsHandle) {
  const Frame frame =
      screen_of(canvas() +
                box(10, "View", 1000, sized(100, 80),
                    {ui(kScrollRect,
                        fmt::format("m_Content: {}, m_VerticalScrollbar: {}", ref(31), ref(41)))}) +
                box(30, "Content", 10, sized(10, 320)) +
                box(40, "Bar", 10, sized(20, 80),
                    {ui(kScrollbar, "m_Size: 1, m_Direction: 2, m_HandleRect: " + ref(51))}) +
                box(50, "Handle", 40, sized(0, 0)));
  EXPECT_TRUE(is_near(on_screen(frame, "Handle"), {90, 10, 110, 30}));
}

TEST_F(UnityCanvas, AnImageLeavesOutATightSpritesMargin) {
  white("part.tga", 64,
        "spriteBorder: {x: 20, y: 20, z: 20, w: 20}, spriteSheet: {outline: "
        "[[{x: -16, y: -32}, {x: -16, y: 0}, {x: 32, y: 0}, {x: 32, y: -32}]]}");
  const auto drawn = [&](int type) {
    return on_screen(
        screen_of(canvas() +
                  element(10, "I", 1000,
                          {ui(kImage, sprite_ref("part.tga") + fmt::format("m_Type: {}", type))},
                          sized(128, 64))),
        "I");
  };
  EXPECT_TRUE(is_near(drawn(0), {36 + 32, 18, 164, 50}));
  EXPECT_TRUE(is_near(drawn(1), {36 + 16, 18, 164, 50}));  // A border keeps its size.
}

TEST_F(UnityCanvas, EachTypeOfImageHasItsMesh) {
  white("f.tga", 30, "spriteBorder: {x: 10, y: 10, z: 10, w: 10}");
  const auto mesh = [&](const std::string& fields,
                        const std::string& sprite = sprite_ref("f.tga")) {
    return *draw_of(screen_of(canvas() +
                              element(10, "I", 1000, {ui(kImage, sprite + fields)}, sized(80, 40))),
                    "I")
                .mesh;
  };
  EXPECT_FLOAT_EQ(area_of_triangles(mesh("m_PreserveAspect: 1")), 40 * 40);
  EXPECT_EQ(mesh("m_Type: 1").triangle_count(), 18U);
  EXPECT_FLOAT_EQ(area_of_triangles(mesh("m_Type: 1, m_FillCenter: 0")), 80 * 40 - 60 * 20);
  EXPECT_FLOAT_EQ(
      area_of_triangles(mesh("m_Type: 1, m_FillCenter: 0, m_PixelsPerUnitMultiplier: 2")),
      80 * 40 - 70 * 30);
  EXPECT_FLOAT_EQ(area_of_triangles(mesh("m_Type: 1, m_FillCenter: 0",
                                         "m_Sprite: " + built_in_ref(10905) + ", ")),
                  80 * 40 - 70 * 30);
  EXPECT_EQ(mesh("m_Type: 2").triangle_count(), 2U * 8 * 4);

  // Each is a method, an origin, a direction and an amount, with the bounds and the area that show.
  for (const auto& [method, origin, clockwise, amount, bounds, share] :
       std::vector<std::tuple<int, int, int, float, std::vector<float>, float>>{
           {0, 1, 1, 0.25F, {20, -20, 40, 20}, 0.25F},
           {1, 0, 1, 0.25F, {-40, -20, 40, -10}, 0.25F},
           {2, 0, 1, 0.5F, {-40, -20, 40, 20}, 0.5F},
           {3, 0, 1, 0.5F, {-40, -20, 0, 20}, 0.5F},
           {3, 1, 0, 0.5F, {-40, -20, 40, 0}, 0.5F},
           {4, 2, 1, 0.25F, {0, 0, 40, 20}, 0.25F},
           {4, 0, 0, 0.375F, {0, -20, 40, 20}, 0.375F},
           {4, 1, 1, 0.125F, {0, -20, 40, 0}, 0.125F}}) {
    const Mesh filled = mesh(fmt::format(
        "m_Type: 3, m_FillMethod: {}, m_FillOrigin: {}, m_FillClockwise: {}, m_FillAmount: {}",
        method, origin, clockwise, amount));
    const Area area = area_of(bounds_of(filled));
    EXPECT_TRUE(is_near(glm::vec4(area.low, area.high), bounds)) << method << origin;
    EXPECT_NEAR(area_of_triangles(filled), 80 * 40 * share, 0.01) << method << origin;
  }
}

TEST_F(UnityCanvas, TintsGroupsAndEffects) {
  const std::string colors = "m_TargetGraphic: {fileID: 13}, m_Colors: {" +
                             rgba(1, 0, 1, 1, "m_NormalColor") +
                             rgba(0, 1, 0, 1, "m_DisabledColor") + "}";
  const auto mesh = [&](const Component& extra, const std::string& group_fields = "") {
    return *draw_of(screen_of(canvas("", {{225, group_fields}}) +
                              box(10, "B", 1000, sized(20, 10), {extra})),
                    "B")
                .mesh;
  };
  EXPECT_TRUE(
      is_near(mesh(ui(kButton, colors), "m_Alpha: 0.2")[Attribute::Color][0], {1, 0, 1, 0.2F}));
  EXPECT_TRUE(
      is_near(mesh(ui(kButton, colors), "m_Interactable: 0")[Attribute::Color][0], {0, 1, 0, 1}));
  EXPECT_TRUE(is_near(mesh({225, "m_IgnoreParentGroups: 1"}, "m_Alpha: 0")[Attribute::Color][0],
                      {1, 1, 1, 1}));
  EXPECT_TRUE(is_near(mesh(ui(kToggle, "m_IsOn: 0, graphic: {fileID: 13}"))[Attribute::Color][0],
                      {1, 1, 1, 0}));
  EXPECT_EQ(mesh(ui(kOutline)).triangle_count(), 10U);
  const Mesh shadowed = mesh(ui(kShadow, xy("m_EffectDistance", 3, -2)));
  EXPECT_EQ(shadowed.triangle_count(), 4U);
  EXPECT_TRUE(is_near(shadowed[Attribute::Position][0], {-7, -7}));
  EXPECT_TRUE(is_near(shadowed[Attribute::Color][0], {0, 0, 0}));

  EXPECT_THAT(screen_of(canvas("", {{225, "m_Alpha: 0"}}) + box(10, "B")).draws(), IsEmpty());
  EXPECT_THAT(screen_of(canvas() +
                        element(10, "B", 1000,
                                {ui(kImage, rgba(1, 1, 1, 0)), {222, "m_CullTransparentMesh: 1"}}))
                  .draws(),
              IsEmpty());
}

TEST_F(UnityCanvas, MasksNestAndRestoreTheStencil) {
  const Drawn drawn = picture_of(
      canvas() + box(10, "Outer", 1000, sized(16, 8), {ui(kMask, "m_ShowMaskGraphic: 0")}) +
      box(20, "Inner", 10, sized(4, 32), {ui(kMask)}) + box(30, "Deep", 20, sized(32, 32)) +
      box(40, "Beside", 10, sized(32, 32)) +
      element(50, "Free", 10, {ui(kImage, "m_Maskable: 0")}, sized(32, 32)));
  std::string states;
  for (const Draw* draw : drawn.frame.draws()) {
    const StencilState& s = draw->state.stencil;
    states += fmt::format("{} {} {} {} {}; ",
                          draw->label.object.substr(draw->label.object.rfind('/') + 1), s.ref,
                          s.read_mask, s.writes() ? s.write_mask : 0, draw->state.color_mask);
  }
  EXPECT_EQ(states,
            "Outer 1 255 255 0; Inner 3 1 3 15; Deep 3 3 0 15; Inner 1 1 3 0; Beside 1 1 0 15; "
            "Free 0 255 0 15; Outer 1 255 255 0; ");
  EXPECT_EQ(shaded_by(drawn, "Deep"), 4U * 8);
  EXPECT_EQ(shaded_by(drawn, "Beside"), 16U * 8);
  EXPECT_EQ(shaded_by(drawn, "Outer"), 2U * 16 * 8);
  EXPECT_THAT(drawn.capture.stencil, testing::Each(0));
}

TEST_F(UnityCanvas, ARectMaskClipsInTheShaderAndCulls) {
  const Drawn drawn =
      picture_of(canvas() +
                 element(10, "Clip", 1000, {ui(kRectMask, "m_Padding: {x: 4, y: 0, z: 0, w: 0}")},
                         sized(16, 16)) +
                 box(20, "Wide", 10, sized(32, 4)) + box(30, "Outside", 10, sized(4, 4, 12, 0)));
  EXPECT_EQ(objects_on(drawn.frame, "camera"), "UI/Clip/Wide");
  EXPECT_EQ(shaded_by(drawn, "Wide"), 32U * 4);
  for (const auto& [x, red] : {std::pair{11, 0}, {12, 255}, {23, 255}, {24, 0}})
    EXPECT_EQ(drawn.at(x, 16)[0], red) << x;
}

TEST_F(UnityCanvas, DrawCallsJoinWhatDoesNotOverlap) {
  white("a.tga");
  const auto calls = [&](float second_x) {
    const auto icon = [](int id, int parent) {
      return element(id, "Icon", parent, {ui(kImage, sprite_ref("a.tga"))}, sized(8, 8));
    };
    return batching_of(screen_of(canvas() + box(10, "One") + icon(20, 10) +
                                 box(30, "Two", 1000, sized(20, 10, second_x, 0)) + icon(40, 30)));
  };
  EXPECT_EQ(calls(50).before.draw_calls, 4U);
  EXPECT_EQ(calls(50).after.draw_calls, 2U);
  EXPECT_EQ(calls(5).after.draw_calls, 4U);
}

TEST(CanvasBatches, AreThoseOfTryingEveryPair) {
  std::mt19937 dice(3);
  std::vector<CanvasDraw> draws;
  std::vector<std::pair<int, std::uint32_t>> keys;  // Depth and material.
  for (int i = 0; i < 300; ++i) {
    const glm::vec2 low(dice() % 100, dice() % 100);
    draws.push_back({{low, low + glm::vec2(1 + dice() % (i % 20 == 0 ? 90 : 12), 1 + dice() % 12)},
                     static_cast<std::uint32_t>(dice() % 3)});
    int depth = 0;
    for (int under = 0; under < i; ++under) {
      if (draws[under].bounds.overlaps(draws[i].bounds))
        depth = std::max(depth,
                         keys[under].first + (draws[under].material != draws[i].material ? 1 : 0));
    }
    keys.emplace_back(depth, draws[i].material);
  }
  std::map<std::pair<int, std::uint32_t>, std::uint32_t> batches;
  for (const auto& key : keys) batches[key];
  for (auto at = std::next(batches.begin()); at != batches.end(); ++at)
    at->second = std::prev(at)->second + (at->first.second != std::prev(at)->first.second ? 1 : 0);
  const std::vector<std::uint32_t> found = batch_canvas(draws);
  for (std::size_t i = 0; i < draws.size(); ++i) ASSERT_EQ(found[i], batches[keys[i]]) << i;
}

TEST_F(UnityCanvas, WhatIsMissingCostsOnlyItsGraphic) {
  const Frame frame = screen_of(
      canvas() + element(10, "Mask", 1000, {ui(kImage, sprite_ref("gone.tga")), ui(kMask)}) +
      box(20, "Child", 10) +
      element(30, "Raw", 1000, {ui(kRawImage, "m_Texture: " + ref(2800000, "gone.tga"))}) +
      element(40, "Own", 1000,
              {{114, "m_Script: " + ref(11500000, "Chart.cs") +
                         ", m_Material: {fileID: 0}, m_RaycastTarget: 1, " + rgba(1, 1, 1)}}) +
      element(50, "Derived", 1000,
              {{114, "m_Script: " + ref(11500000, "MyImage.cs") + ", m_FillCenter: 1"}}) +
      box(60, "Broken", 1000, "m_SizeDelta: {x: wide}"));
  EXPECT_EQ(objects_on(frame, "camera"), "UI/Mask UI/Mask/Child UI/Mask UI/Derived");
  EXPECT_THAT(causes_of(frame),
              AllOf(HasSubstr("left out UI/Mask Image:"), HasSubstr("left out UI/Raw RawImage:"),
                    HasSubstr("a script makes this graphic's mesh"), HasSubstr("not 'wide'")));
  EXPECT_EQ(frame.accounting.renderers.active(), 6U);
}

}  // namespace
}  // namespace impasto::test
