// Sprites, their order and masks, and tilemaps.
#include <random>

#include "flat_project.h"
#include "outlines.h"

namespace impasto::test {
namespace {

class UnitySprites : public FlatProject {
 protected:
  UnitySprites() { white("w.tga"); }

  static std::string sprite(int id, const std::string& name, const std::string& fields = "",
                            const std::string& transform = "", const std::string& image = "w.tga") {
    return game_object(id, name, {{212, sprite_ref(image) + fields}}, transform);
  }
  static std::string order(int number) { return fmt::format("m_SortingOrder: {}, ", number); }
  // One unit is 10 pixels, and the origin is at (100, 50).
  Frame world_of(const std::string& records) const {
    return screen_of(flat_camera(9000, "Camera", "", 5) + records);
  }

  static std::string tilemap(const std::vector<glm::ivec3>& cells, const std::string& grid = "",
                             const std::string& renderer = "", const std::string& fields = "") {
    std::string tiles;
    for (const glm::ivec3& cell : cells)
      tiles += fmt::format("{{first: {{x: {}, y: {}, z: 0}}, second: {{m_TileSpriteIndex: {}}}}}, ",
                           cell.x, cell.y, cell.z);
    return game_object(100, "Grid", {{156049354, grid}}) +
           game_object(
               110, "Map",
               {{483693784, renderer},
                {1839735485,
                 fmt::format("m_Tiles: [{}], m_TileSpriteArray: [m_Data: {}, m_Data: {}], {}",
                             tiles, ref(21300000, "w.tga"), ref(21300000, "other.tga"), fields)}},
               under(100));
  }
};

TEST_F(UnitySprites, PivotsFlipsAndScale) {
  white("corner.tga", 16, "spritePixelsToUnits: 8, alignment: 6");
  white("custom.tga", 16,
        "spritePixelsToUnits: 4, alignment: 9, spritePivot: {x: 0.25, y: 1}, maxTextureSize: 4");
  const Frame frame = world_of(sprite(10, "Centre") + sprite(20, "Corner", "", "", "corner.tga") +
                               sprite(30, "Flipped", "m_FlipX: 1", at(1, 0, 0), "corner.tga") +
                               sprite(40, "Shrunk", "", "", "custom.tga"));
  EXPECT_TRUE(is_near(on_screen(frame, "Centre"), {95, 45, 105, 55}));
  EXPECT_TRUE(is_near(on_screen(frame, "Corner"), {100, 50, 120, 70}));
  EXPECT_TRUE(is_near(on_screen(frame, "Flipped"), {90, 50, 110, 70}));
  EXPECT_TRUE(
      is_near(on_screen(frame, "Shrunk"), {90, 10, 130, 50}));  // Max Size changes no length.
}

TEST_F(UnitySprites, ASheetsEntriesAreFoundInEachForm) {
  const auto halves = [](int x, int) {
    return x < 4 ? glm::ivec4(255, 0, 0, 255) : glm::ivec4(0, 255, 255, 255);
  };
  const std::string entry =
      "spriteMode: 2, spritePixelsToUnits: 4, spriteSheet: {sprites: [{name: b, rect: {x: 4, y: 0, "
      "width: 4, height: 4}";
  for (const char* rest : {", internalID: 77}]}", "}]}, fileIDToRecycleName: {77: b}",
                           "}]}, internalIDToNameTable: [{first: {213: 77}, second: b}]",
                           "}], nameFileIdTable: {b: 77}}"}) {
    image("sheet.tga", {8, 4}, halves, entry + rest);
    const Drawn drawn = picture_of(
        flat_camera() + game_object(10, "S", {{212, sprite_ref("sheet.tga", 77) + rgba(1, 1, 0)}}));
    EXPECT_THAT(drawn.at(0, 0), ElementsAre(0, 255, 0, 255)) << rest;
  }
}

TEST_F(UnitySprites, ATightMeshLosesNoTexelAndFewClearOnesAreShaded) {
  const auto ring = [](int x, int y) {
    const float radius = glm::length(glm::vec2(x, y) - 63.5F);
    return glm::ivec4(255, 255, 255, radius < 60 && radius > 40 ? 255 : 0);
  };
  const auto draw = [&](const std::string& settings) {
    image("ring.tga", {128, 128}, ring, "spritePixelsToUnits: 128, " + settings);
    return picture_of(flat_camera() + sprite(10, "Ring", "", "", "ring.tga"),
                      {.size = glm::ivec2(128)});
  };
  const Drawn tight = draw(""), whole = draw("spriteMeshType: 0");
  EXPECT_EQ(tight.capture.color, whole.capture.color);
  EXPECT_EQ(shaded_by(whole, "Ring"), 128U * 128);
  EXPECT_LT(shaded_by(tight, "Ring"), 1.4 * M_PI * (60 * 60 - 40 * 40));
  EXPECT_LT(draw_of(tight.frame, "Ring").mesh->triangle_count(), 60U);
  EXPECT_THAT(causes_of(tight.frame),
              HasSubstr("about Ring: Unity does not save a sprite's tight mesh"));
  EXPECT_EQ(causes_of(whole.frame), "");
}

TEST(SpriteOutlines, CoverEveryVisibleTexelOnce) {
  std::mt19937 dice(7);
  for (int round = 0; round < 12; ++round) {
    const int side = 40 + 25 * round;
    Texture texture{.width = side,
                    .height = side,
                    .bytes = std::vector<std::uint8_t>(std::size_t{4} * side * side)};
    std::vector<glm::vec2> visible;
    for (int stroke = 0; stroke < 6; ++stroke) {
      glm::ivec2 at(dice() % side, dice() % side);
      const glm::ivec2 drift(dice() % 3, dice() % 3);
      for (int step = 0; step < side; ++step) {
        at = (at + glm::ivec2(dice() % 2, dice() % 2) * (drift - 1) + side) % side;
        texture.bytes[4 * (at.y * side + at.x) + 3] = 1;
        visible.push_back((glm::vec2(at) + glm::vec2(0.013F, 0.971F)) / static_cast<float>(side));
      }
    }
    const std::vector<glm::vec2> corners = triangulate(trace_outline(texture, kUnitArea, 1));
    for (const glm::dvec2 point : visible) {
      int covers = 0;
      for (std::size_t i = 0; i < corners.size(); i += 3) {
        const auto right_of = [&](std::size_t from, std::size_t to) {
          const glm::dvec2 edge = corners[i + to] - corners[i + from],
                           offset = point - glm::dvec2(corners[i + from]);
          return edge.x * offset.y < edge.y * offset.x;
        };
        covers += right_of(0, 1) && right_of(1, 2) && right_of(2, 0) ? 1 : 0;
      }
      ASSERT_EQ(covers, 1) << round;
    }
  }
}

TEST_F(UnitySprites, ASavedOutlineIsExact) {
  white("cut.tga", 16,
        "spritePixelsToUnits: 16, spriteSheet: {outline: [[{x: -8, y: -8}, {x: -8, y: 8}, {x: 0, "
        "y: 0}, {x: 8, y: 8}, {x: 8, y: -8}]]}");
  const Frame frame = world_of(sprite(10, "Cut", "", "", "cut.tga"));
  EXPECT_FLOAT_EQ(area_of_triangles(*draw_of(frame, "Cut").mesh), 0.75F);
  EXPECT_EQ(draw_of(frame, "Cut").mesh->triangle_count(), 3U);
  EXPECT_EQ(causes_of(frame), "");
}

TEST_F(UnitySprites, SlicedAndTiled) {
  white("frame.tga", 12, "spritePixelsToUnits: 4, spriteBorder: {x: 4, y: 4, z: 4, w: 4}");
  const auto quads = [&](const std::string& fields, float width) {
    const Frame frame = world_of(sprite(10, "S", fields + xy("m_Size", width, 3), "", "frame.tga"));
    EXPECT_NEAR(area_of_triangles(*draw_of(frame, "S").mesh), width * 3,
                width > 1000 ? width / 1000 : 1e-3);
    return draw_of(frame, "S").mesh->triangle_count() / 2;
  };
  EXPECT_EQ(quads("m_DrawMode: 1, ", 5.25F), 9U);
  EXPECT_EQ(quads("m_DrawMode: 1, ", 1), 6U);  // The borders shrink, and leave no middle.
  EXPECT_EQ(quads("m_DrawMode: 2, ", 5.25F), 3U * (2 + 4));
  EXPECT_EQ(quads("m_DrawMode: 2, m_SpriteTileMode: 1, ", 5.25F), 3U * (2 + 3));
  // Only the count of all its vertices is limited.
  EXPECT_EQ(quads("m_DrawMode: 2, ", 300), 3U * 300);
  EXPECT_NEAR(quads("m_DrawMode: 2, ", 1 << 16), 16'250, 400);
}

TEST_F(UnitySprites, APixelBetweenTwoTexelsTakesTheLater) {
  image(
      "bars.tga", {6, 6}, [](int x, int) { return glm::ivec4(x % 2 * 255, 0, 0, 255); },
      "spritePixelsToUnits: 1");
  // Each pixel is two texels wide, so its centre lies between them.
  const Drawn drawn =
      picture_of(flat_camera(9000, "Camera", "", 31) +
                     sprite(10, "S", "m_DrawMode: 2, " + xy("m_Size", 66, 66), "", "bars.tga"),
                 {.size = glm::ivec2(31)});
  for (std::size_t i = 0; i < drawn.capture.pixel_count(); ++i)
    ASSERT_EQ(drawn.capture.color_at(i).r, 1) << i;
}

TEST_F(UnitySprites, AGroupIsSortedAsOne) {
  const std::string scene =
      game_object(10, "G", {{210, order(1)}}) + sprite(20, "Top", order(9), under(10)) +
      game_object(30, "Inner", {{210, order(0)}}, under(10)) +
      sprite(40, "Deep", order(99), under(30)) +
      sprite(50, "Low", order(-9), under(10) + at(0, 0, -1)) + sprite(60, "Behind", order(0)) +
      sprite(70, "Before", order(2)) + sprite(80, "Far", order(1), at(0, 0, 1)) +
      sprite(90, "Near", order(1), at(0, 0, -0.5F));
  EXPECT_EQ(objects_on(world_of(scene), "camera"),
            "Behind Far G/Low G/Inner/Deep G/Top Near Before");
}

TEST_F(UnitySprites, TheSortAxisGoesByTheSortPoint) {
  setting("GraphicsSettings",
          "m_TransparencySortMode: 3, m_TransparencySortAxis: {x: 0, y: 1, z: 0}");
  white("tall.tga", 16, "spritePixelsToUnits: 4, alignment: 7");
  const auto drawn_with = [&](const std::string& point) {
    return objects_on(
        world_of(sprite(10, "Tree", point, "", "tall.tga") + sprite(20, "Hero", "", at(0, 1, -1))),
        "camera");
  };
  EXPECT_EQ(drawn_with("m_SpriteSortPoint: 0"), "Tree Hero");
  EXPECT_EQ(drawn_with("m_SpriteSortPoint: 1"), "Hero Tree");
}

TEST_F(UnitySprites, AMaskActsOnItsRange) {
  image(
      "left.tga", {8, 8}, [](int x, int) { return glm::ivec4(x < 2 ? 255 : 0); },
      "spritePixelsToUnits: 8");
  const Drawn drawn = picture_of(
      flat_camera() +
      game_object(
          10, "Mask",
          {{331, sprite_ref("left.tga") +
                     "m_IsCustomRangeActive: 1, m_BackSortingOrder: 0, m_FrontSortingOrder: 2"}}) +
      sprite(20, "Below", order(0) + "m_MaskInteraction: 1") +
      sprite(30, "In", order(1) + "m_MaskInteraction: 1") +
      sprite(40, "Out", order(2) + "m_MaskInteraction: 2") +
      sprite(50, "Above", order(3) + "m_MaskInteraction: 1"));
  EXPECT_EQ(objects_on(drawn.frame, "camera"), "Below Mask In Out Mask Above");
  EXPECT_EQ(shaded_by(drawn, "In"), 8U * 32);
  EXPECT_EQ(shaded_by(drawn, "Out"), 24U * 32);
  EXPECT_EQ(shaded_by(drawn, "Below") + shaded_by(drawn, "Above"), 0U);
  EXPECT_THAT(drawn.capture.stencil, testing::Each(0));
}

TEST_F(UnitySprites, AnAtlasSavesDrawCalls) {
  white("other.tga");
  const std::string scene =
      sprite(10, "A") + sprite(20, "B", "", "", "other.tga") + sprite(30, "C") + sprite(40, "D");
  EXPECT_EQ(batching_of(world_of(scene)).after.draw_calls, 3U);
  objects("all.spriteatlas", record(687078895, 1,
                                    fmt::format("m_EditorData: {{packables: [{}, {}]}}",
                                                ref(2800000, "w.tga"), ref(2800000, "other.tga"))));
  EXPECT_EQ(batching_of(world_of(scene)).after.draw_calls, 1U);
  setting("EditorSettings", "m_SpritePackerMode: 0");
  EXPECT_EQ(batching_of(world_of(scene)).after.draw_calls, 3U);
}

TEST_F(UnitySprites, EachGridPlacesItsCells) {
  const auto place = [&](const std::string& grid,
                         const std::string& fields = "m_TileAnchor: {x: 0, y: 0, z: 0}") {
    return on_screen(world_of(tilemap({{2, 1, 0}}, grid, "", fields)), "Map");
  };
  EXPECT_TRUE(is_near(place("", ""), {120, 60, 130, 70}));
  EXPECT_TRUE(is_near(place("m_CellGap: {x: 0.5, y: 0, z: 0}", ""), {130, 60, 140, 70}));
  EXPECT_TRUE(is_near(place("m_CellLayout: 1"), {120, 52.5F, 130, 62.5F}));
  EXPECT_TRUE(
      is_near(place("m_CellLayout: 2, m_CellSize: {x: 2, y: 1, z: 1}"), {105, 60, 115, 70}));
  EXPECT_TRUE(is_near(place("m_CellSwizzle: 2"), {105, 65, 115, 75}));
}

TEST_F(UnitySprites, ATileHasItsMatrixAndColour) {
  const Frame frame =
      world_of(tilemap({{0, 0, 0}}, "", "",
                       "m_TileMatrixArray: [m_Data: {e00: 2, e13: 1}, {m_RefCount: 0, m_Data: "
                       "{e00: NaN}}], m_TileColorArray: [m_Data: {r: 1, g: 0, b: 1, a: 1}], " +
                           rgba(0, 1, 1)));
  EXPECT_TRUE(is_near(on_screen(frame, "Map"), {95, 60, 115, 70}));
  EXPECT_TRUE(is_near((*draw_of(frame, "Map").mesh)[Attribute::Color][0], {0, 0, 1, 1}));
}

TEST_F(UnitySprites, OnlyChunksInViewAreDrawn) {
  const Frame frame = world_of(tilemap({{0, 0, 0}, {30, 0, 0}, {-1, 0, 0}, {500, 0, 0}}));
  ASSERT_EQ(frame.draws().size(), 2U);
  EXPECT_EQ(frame.draws()[0]->mesh->triangle_count() + frame.draws()[1]->mesh->triangle_count(),
            6U);
}

TEST_F(UnitySprites, IndividualTilesAreSortedAmongSprites) {
  setting("GraphicsSettings",
          "m_TransparencySortMode: 3, m_TransparencySortAxis: {x: 0, y: 1, z: 0}");
  const auto drawn_with = [&](const std::string& mode) {
    return objects_on(world_of(tilemap({{0, -2, 0}, {0, 2, 0}}, "", mode) + sprite(10, "Hero")),
                      "camera");
  };
  EXPECT_EQ(drawn_with("m_Mode: 0"), "Grid/Map Grid/Map Hero");
  EXPECT_EQ(drawn_with("m_Mode: 1"), "Grid/Map Hero Grid/Map");
}

TEST_F(UnitySprites, AMissingSpriteCostsOnlyItself) {
  const Frame frame =
      world_of(sprite(10, "Gone", "", "", "other.tga") + sprite(20, "Here") +
               game_object(30, "Empty", {{212, ""}}) + tilemap({{0, 0, 0}, {1, 0, 1}}));
  EXPECT_EQ(objects_on(frame, "camera"), "Here Grid/Map");
  EXPECT_THAT(causes_of(frame),
              AllOf(HasSubstr("left out Gone SpriteRenderer:"), HasSubstr("of this sprite"),
                    HasSubstr("left out Grid/Map TilemapRenderer: some of its tiles")));
  EXPECT_EQ(frame.accounting.renderers.culled, 1U);
}

TEST_F(UnitySprites, AShaderMayUseUnitysInclude) {
  asset("own.shader",
        "Shader \"Own\" { SubShader { Pass { CGPROGRAM\n#pragma vertex SpriteVert\n#pragma "
        "fragment SpriteFrag\n#include \"UnitySprites.cginc\"\nENDCG } } Properties { _Color "
        "(\"\", Color) = (1, 1, 0, 1) } }");
  material("own.mat", ref(4800000, "own.shader"));
  const Drawn drawn =
      picture_of(flat_camera() +
                 sprite(10, "S", rgba(0, 1, 1) + "m_Materials: [" + ref(2100000, "own.mat") + "]"));
  EXPECT_THAT(drawn.at(3, 3), ElementsAre(0, 255, 0, 255));
  EXPECT_EQ(causes_of(drawn.frame), "");
}

}  // namespace
}  // namespace impasto::test
