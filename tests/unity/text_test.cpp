// Text, TextMesh and TextMeshPro.
#include "flat_project.h"
#include "impasto/chart.h"
#include "text_layout.h"

namespace impasto::test {
namespace {

class UnityText : public FlatProject {
 protected:
  // At 10 texels to the em, A is a solid 6 by 8 that advances 7, and V one that kerns 2 into A.
  UnityText() {
    const auto glyph = [](int index, int width) {
      return fmt::format(
          "{{m_Index: {0}, m_Metrics: {{m_Width: {1}, m_Height: 8, m_HorizontalBearingY: 8, "
          "m_HorizontalAdvance: 7}}, m_GlyphRect: {{m_X: 4, m_Y: 4, m_Width: {1}, m_Height: 8}}}}",
          index, width);
    };
    objects("font.asset",
            record(114, 11400000,
                   fmt::format(
                       "m_FaceInfo: {{m_PointSize: 10, m_AscentLine: 9, m_DescentLine: -3, "
                       "m_LineHeight: 15, m_CapLine: 8}}, m_AtlasPadding: 3, "
                       "m_AtlasTextures: [{}], material: {}, m_GlyphTable: [{}, {}, {}], "
                       "m_CharacterTable: [{{m_Unicode: 65, m_GlyphIndex: 1}}, "
                       "{{m_Unicode: 86, m_GlyphIndex: 2}}, {{m_Unicode: 8230, m_GlyphIndex: 1}}, "
                       "{{m_Unicode: 32, m_GlyphIndex: 3}}], m_FontFeatureTable: "
                       "{{m_GlyphPairAdjustmentRecords: "
                       "[{{m_FirstAdjustmentRecord: {{m_GlyphIndex: 1, m_GlyphValueRecord: "
                       "{{m_XAdvance: -2}}}}, m_SecondAdjustmentRecord: {{m_GlyphIndex: 2}}}}]}}",
                       ref(28), ref(21), glyph(1, 6), glyph(2, 6), glyph(3, 0))) +
                record(28, 28,
                       "m_Width: 16, m_Height: 16, m_TextureFormat: 1, _typelessdata: " +
                           repeated("ff", 256)) +
                record(21, 21,
                       fmt::format("m_Shader: {}, m_SavedProperties: {{m_Colors: [], m_TexEnvs: "
                                   "[_MainTex: {{m_Texture: {}}}]}}",
                                   built_in_ref(10770), ref(28))));
  }

  static Component pro(const std::string& text, const std::string& fields = "",
                       const std::string& font = "font.asset") {
    return {114,
            fmt::format("m_Script: {{fileID: 11500000, guid: f4688fdb7df04437aeb418b961361dc5}}, "
                        "m_fontAsset: {}, m_text: '{}', {}, m_fontSize: 10",
                        ref(11400000, font), text, fields.empty() ? "m_Name: ''" : fields)};
  }
  static Component plain(const std::string& text, const std::string& data = "") {
    return ui(kText, fmt::format("m_Text: \"{}\", m_FontData: {{{}}}", text, data));
  }
  Frame label(const Components& components, const std::string& rect = kStretched) const {
    return screen_of(canvas() + element(10, "T", 1000, components, rect));
  }
  // Without the padding of TextMeshPro's quads.
  static glm::vec4 ink(const Frame& frame, float texel = 1) {
    return on_screen(frame, "T") + glm::vec4(1, 1, -1, -1) * 1.25F * texel;
  }
  static std::uint32_t glyphs(const Frame& frame) {
    return frame.draws().empty() ? 0 : draw_of(frame, "T").mesh->triangle_count() / 2;
  }
};

TEST_F(UnityText, TextMeshProFollowsItsFontAsset) {
  EXPECT_TRUE(is_near(ink(label({pro("A A")})), {0, 91, 20, 99}));
  EXPECT_TRUE(is_near(ink(label({pro("AV")})), {0, 91, 11, 99}));
  EXPECT_TRUE(is_near(ink(label({pro("AV", "m_enableKerning: 0, m_characterSpacing: 30")})),
                      {0, 91, 16, 99}));
  EXPECT_TRUE(is_near(ink(label({pro("A\\nA\\n", "m_textAlignment: 1028")})), {193, 3, 199, 26}));
  EXPECT_TRUE(is_near(ink(label({pro("A", "m_HorizontalAlignment: 2, m_VerticalAlignment: 4096")})),
                      {96.5F, 46, 102.5F, 54}));
  EXPECT_TRUE(
      is_near(ink(label({pro("a", "m_fontStyle: 16, m_margin: {x: 5, y: 10, z: 0, w: 0}")})),
              {5, 81, 11, 89}));
  EXPECT_EQ(causes_of(label({pro("A")})), "");
}

TEST_F(UnityText, LinesWrapOverflowAndShrink) {
  const std::string narrow = sized(30, 30);  // From (85, 35) to (115, 65).
  EXPECT_TRUE(is_near(ink(label({pro("AA AA AAAAA")}, narrow)), {85, 11, 112, 64}));
  EXPECT_TRUE(
      is_near(ink(label({pro("AA AA", "m_enableWordWrapping: 0")}, narrow)), {85, 56, 119, 64}));
  EXPECT_EQ(glyphs(label({pro("AA AA AA", "m_overflowMode: 3")}, narrow)), 4U);
  EXPECT_EQ(glyphs(label({pro("AA AA AA", "m_overflowMode: 1")}, narrow)), 5U);
  EXPECT_EQ(ink(label({pro("A A AAAA", "m_textAlignment: 264")}, narrow)).z, 114);
  // At a size of 5, the word is as wide as its room.
  const glm::vec4 shrunk =
      ink(label({pro("AAAA", "m_enableAutoSizing: 1, m_fontSizeMin: 1")}, sized(14, 30)), 0.5F);
  EXPECT_NEAR(shrunk.z - shrunk.x, 13.5, 0.1);
}

TEST_F(UnityText, AFitterAsksTheText) {
  const Frame frame = screen_of(
      canvas() +
      element(10, "T", 1000, {pro("AA AA AA"), ui(kFitter, "m_VerticalFit: 2")}, sized(30, 0)) +
      element(20, "Back", 10, {ui(kImage)}, kStretched));
  EXPECT_TRUE(is_near(on_screen(frame, "Back"), {85, 29, 115, 71}));
}

// Arial's H is 0.722 of an em wide, and its lines 1.149 apart.
TEST_F(UnityText, TextHasArialsMetricsInWholePixels) {
  const glm::vec4 one = on_screen(label({plain("H", "m_FontSize: 20")}), "T");
  const Frame frame = label({plain("H H\\nHHH", "m_FontSize: 20")});
  EXPECT_EQ(glyphs(frame), 5U);
  EXPECT_TRUE(is_near(on_screen(frame, "T") - one, {0, -23, 28, 0}));
  EXPECT_EQ(one, glm::round(one));
  EXPECT_THAT(causes_of(frame), HasSubstr("Liberation Sans"));
  EXPECT_EQ(glyphs(label({plain("H", "m_FontSize: 26")}, sized(160, 30))), 1U);
  EXPECT_EQ(glyphs(label({plain("H", "m_FontSize: 27")}, sized(160, 30))), 0U);
  EXPECT_EQ(glyphs(label({plain("H", "m_FontSize: 27, m_VerticalOverflow: 1")}, sized(160, 30))),
            1U);
  EXPECT_EQ(on_screen(label({plain("H", "m_BestFit: 1")}, sized(160, 30)), "T"),
            on_screen(label({plain("H", "m_FontSize: 26")}, sized(160, 30)), "T"));
  EXPECT_EQ(glyphs(label({plain("HH"), ui(kOutline)})), 10U);
}

TEST_F(UnityText, GlyphsAreDrawnInTheirColours) {
  // The stem of a large I fills the middle of the screen.
  const std::string large = "m_FontSize: 100, m_Alignment: 4, m_VerticalOverflow: 1";
  EXPECT_THAT(picture_of(canvas() + element(10, "T", 1000, {plain("<color=lime>I</color>", large)},
                                            kStretched))
                  .at(16, 16),
              ElementsAre(0, 255, 0, 255));
  const Drawn drawn = picture_of(
      canvas() + element(10, "T", 1000,
                         {pro("<size=100><#f00>I", "m_textAlignment: 514", "gone.asset")},
                         kStretched));
  EXPECT_THAT(drawn.at(16, 16), ElementsAre(255, 0, 0, 255));
  EXPECT_EQ(drawn.at(9, 16)[0], 0);
  EXPECT_THAT(causes_of(drawn.frame),
              HasSubstr("Liberation Sans stands in for its font: no .meta file"));
  EXPECT_TRUE(drawn.frame.accounting.complete());
}

TEST_F(UnityText, AProjectsOwnFontIsUsed) {
  asset("own.ttf", std::string(picture_font()));
  asset("bad.ttf", "not a font");
  const auto with = [&](const std::string& font) {
    return label({plain("iiiiiiiiii", "m_Font: " + ref(12800000, font))});
  };
  EXPECT_EQ(causes_of(with("own.ttf")), "");
  EXPECT_GT(on_screen(with("own.ttf"), "T").z, on_screen(with("bad.ttf"), "T").z + 5);
  EXPECT_THAT(causes_of(with("bad.ttf")), HasSubstr("no TrueType or OpenType font"));
}

TEST_F(UnityText, TextStandsInTheWorldToo) {
  const std::string camera = flat_camera(9000, "Camera", "", 5);  // One unit is 10 pixels.
  EXPECT_TRUE(
      is_near(ink(screen_of(camera + element(10, "T", 0, {{23, ""}, pro("A")}, sized(20, 10)))),
              {0, 91, 6, 99}));
  const Frame mesh = screen_of(
      camera + game_object(10, "T", {{23, ""}, {102, "m_Text: H, m_FontSize: 20, m_Anchor: 0"}}));
  EXPECT_TRUE(is_near(on_screen(mesh, "T") - on_screen(label({plain("H", "m_FontSize: 20")}), "T"),
                      {100, -50, 100, -50}));
}

TEST(RichText, TagsNestAndUnknownOnesStay) {
  const auto described = [](const std::string& text, Markup markup) {
    std::string result;
    for (const auto& [code, style, alignment] :
         parse_rich_text(text, markup, {.size = 10}, 2).characters)
      result +=
          fmt::format("{}{}{}{}{} ", static_cast<char>(code), style.size, style.bold ? "b" : "",
                      style.italic ? "i" : "", style.color.g == 0 ? "r" : "");
    return result;
  };
  EXPECT_EQ(described("<B>a<i>b</b>c</i><size=7><color=red>d</color></size>", Markup::Text),
            "a10b b10bi c10i d14r ");
  EXPECT_EQ(described("<size=50%>a<size=+1>b</size>c<smallcaps>d", Markup::TextMeshPro),
            "a5 b12 c5 D4 ");
  EXPECT_EQ(described("a</color></b></x>", Markup::TextMeshPro), "a10 <10 /10 x10 >10 ");
  EXPECT_EQ(
      parse_rich_text("<color=green>a", Markup::TextMeshPro, {}).characters.at(0).style.color.g, 1);
  EXPECT_EQ(described("<u>", Markup::Text), "<10 u10 >10 ");
  EXPECT_EQ(described("<b>", Markup::None), "<10 b10 >10 ");
  EXPECT_THAT(parse_rich_text("<sprite=1><link=a>", Markup::TextMeshPro, {}).ignored_tags,
              ElementsAre("sprite"));
  EXPECT_EQ(unescaped("a\\n\\u00e9\\q\\u12"), "a\n\xc3\xa9\\q\\u12");
}

}  // namespace
}  // namespace impasto::test
