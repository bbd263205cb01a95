#include "font_assets.h"

#include <fmt/core.h>

#include "fail.h"
#include "files.h"
#include "impasto/limits.h"
#include "os_paths.h"

namespace impasto {
namespace {

constexpr float kLongestInFont = 1e5F;

float font_length(const Field& field, float otherwise = 0) {
  return field.number(otherwise, -kLongestInFont, kLongestInFont);
}

char32_t code_point(const Field& field) {
  return static_cast<char32_t>(field.integer(0, 0, 0x10FFFF));
}

// `texels` is the glyph's rectangle in the page, and `top_left` its corner from the pen.
FontAsset::Entry atlas_entry(const std::shared_ptr<const Texture>& page, const Area& texels,
                             glm::vec2 top_left, glm::vec2 size, float advance, float scale) {
  const glm::vec2 whole = page ? glm::vec2(page->width, page->height) : glm::vec2(1);
  return {{{top_left.x, top_left.y - size.y}, {top_left.x + size.x, top_left.y}},
          {texels.low / whole, texels.high / whole},
          advance,
          scale,
          page};
}

// The form of TextMeshPro 1.4 and later: characters name glyphs, and so do kerning pairs.
void read_glyph_table(const Field& fields, std::span<const std::shared_ptr<const Texture>> pages,
                      FontAsset& asset) {
  std::map<std::int64_t, FontAsset::Entry> glyphs;
  for (const Field& glyph : fields["m_GlyphTable"].children()) {
    const Field rect = glyph["m_GlyphRect"], metrics = glyph["m_Metrics"];
    const auto page = static_cast<std::size_t>(glyph["m_AtlasIndex"].integer());
    const glm::vec2 low(font_length(rect["m_X"]), font_length(rect["m_Y"]));
    glyphs[glyph["m_Index"].integer()] = atlas_entry(
        page < pages.size() ? pages[page] : nullptr,
        {low, low + glm::vec2(font_length(rect["m_Width"]), font_length(rect["m_Height"]))},
        {font_length(metrics["m_HorizontalBearingX"]),
         font_length(metrics["m_HorizontalBearingY"])},
        {font_length(metrics["m_Width"]), font_length(metrics["m_Height"])},
        font_length(metrics["m_HorizontalAdvance"]), font_length(glyph["m_Scale"], 1));
  }
  std::map<std::int64_t, char32_t> codes;
  for (const Field& character : fields["m_CharacterTable"].children()) {
    const auto glyph = glyphs.find(character["m_GlyphIndex"].integer());
    if (glyph == glyphs.end()) continue;
    const char32_t code = code_point(character["m_Unicode"]);
    (asset.glyphs[code] = glyph->second).scale *= font_length(character["m_Scale"], 1);
    codes.emplace(glyph->first, code);
  }
  for (const Field& pair :
       fields["m_FontFeatureTable"]["m_GlyphPairAdjustmentRecords"].children()) {
    const Field first = pair["m_FirstAdjustmentRecord"], second = pair["m_SecondAdjustmentRecord"];
    asset.kerning[{codes[first["m_GlyphIndex"].integer()],
                   codes[second["m_GlyphIndex"].integer()]}] =
        font_length(first["m_GlyphValueRecord"]["m_XAdvance"]);
  }
}

// The earlier form, whose Y runs down from the top of the atlas.
void read_glyph_list(const Field& fields, const std::shared_ptr<const Texture>& page,
                     FontAsset& asset) {
  for (const Field& glyph : fields["m_glyphInfoList"].children()) {
    const glm::vec2 size(font_length(glyph["width"]), font_length(glyph["height"]));
    const glm::vec2 low(font_length(glyph["x"]), static_cast<float>(page ? page->height : 0) -
                                                     font_length(glyph["y"]) - size.y);
    asset.glyphs[code_point(glyph["id"])] = atlas_entry(
        page, {low, low + size}, {font_length(glyph["xOffset"]), font_length(glyph["yOffset"])},
        size, font_length(glyph["xAdvance"]), font_length(glyph["scale"], 1));
  }
}

// A font that draws every glyph from its source.
FontAsset dynamic_font(const std::shared_ptr<Typeface>& source) {
  FontAsset asset{.source = source};
  const LineMetrics ems = source->metrics();
  const float size = asset.point_size;
  asset.metrics = {ems.ascent * size, ems.descent * size, ems.line_height * size,
                   ems.cap_height * size};
  return asset;
}

}  // namespace

const std::shared_ptr<Typeface>& FontAssets::stand_in() {
  return stand_in_ ? stand_in_ : stand_in_ = Typeface::stand_in();
}

std::shared_ptr<Typeface> FontAssets::typeface(const Field& reference) {
  const std::filesystem::path file = assets_.locate(reference, "font");
  return std::make_shared<Typeface>(read_bytes(file, reference.where()), utf8(file));
}

std::string FontAssets::report_stand_in(const Error& error) {
  const Diagnostic& cause = error.diagnostic();
  warn(assets_.diagnostics(), cause.where, cause.message + "; Liberation Sans stands in for it",
       "missing-font", cause.hint);
  return fmt::format("Liberation Sans stands in for its font: {}", cause.message);
}

const LoadedFont& FontAssets::bitmap(const Field& reference) {
  const Reference named = reference.reference();
  LoadedFont& loaded = bitmaps_[named.guid];
  if (loaded.font) return loaded;
  try {
    if (named.is_null() || named.is_built_in()) {
      loaded.stand_in =
          "Unity's default font is not in the project, so Liberation Sans, with like metrics, "
          "stands in";
    } else {
      loaded.usual_size =
          assets_.importer(assets_.locate(reference, "font"), "TrueTypeFontImporter")["fontSize"]
              .number(16, 1, 500);
      loaded.font = std::make_unique<BitmapFont>(typeface(reference), nullptr, stand_in());
    }
  } catch (const Error& error) {
    loaded.stand_in = report_stand_in(error);
  }
  if (!loaded.font)
    loaded.font = std::make_unique<BitmapFont>(stand_in(), Typeface::stand_in(true), stand_in());
  return loaded;
}

FontAsset FontAssets::read_font_asset(const Field& fields) {
  const bool is_old =
      !fields["m_FaceInfo"] || fields["m_glyphInfoList"].size() > fields["m_GlyphTable"].size();
  const Field face = fields[is_old ? "m_fontInfo" : "m_FaceInfo"];
  if (!face) fail(fields.where(), "this is no TextMeshPro font asset", "font");
  const auto metric = [&](const char* key, const char* old_key, float otherwise = 0) {
    return font_length(face[is_old ? old_key : key], otherwise);
  };
  FontAsset asset{
      .point_size = std::max(metric("m_PointSize", "PointSize"), 1.0F),
      .scale = metric("m_Scale", "Scale", 1),
      .padding = (is_old ? face["Padding"] : fields["m_AtlasPadding"]).number(5, 0, 256),
      .metrics = {metric("m_AscentLine", "Ascender"), metric("m_DescentLine", "Descender"),
                  metric("m_LineHeight", "LineHeight"), metric("m_CapLine", "CapHeight")},
      .normal_weight = font_length(fields["normalStyle"]),
      .bold_weight = font_length(fields["boldStyle"], 0.75F),
      .normal_spacing = font_length(fields["normalSpacingOffset"]),
      .bold_spacing = font_length(fields["boldSpacing"], 7),
      .slant = font_length(fields["italicStyle"], 35)};
  std::vector<std::shared_ptr<const Texture>> pages;
  for (const Field& atlas :
       is_old ? std::vector{fields["atlas"]} : fields["m_AtlasTextures"].children()) {
    const MaterialTexture page = assets_.texture(atlas, "the font's atlas");
    if (!page.texture && !page.problem.empty()) fail(atlas.where(), page.problem, "font");
    pages.push_back(page.texture);
  }
  is_old ? read_glyph_list(fields, pages[0], asset) : read_glyph_table(fields, pages, asset);
  if (const Field source = fields["m_SourceFontFile"];
      fields["m_AtlasPopulationMode"].flag() && !source.reference().is_null())
    asset.source = typeface(source);
  return asset;
}

const LoadedFont& FontAssets::distance(const Field& reference) {
  const Reference named = reference.reference();
  LoadedFont& loaded = distances_[named.guid];
  if (loaded.font) return loaded;
  Field fields;
  try {
    if (named.is_null()) fail(reference.where(), "this text has no font asset", "font");
    const std::filesystem::path file = assets_.locate(reference, "font asset");
    fields = assets_.serialized(file, reference.where()).find(ClassId::MonoBehaviour, named.id);
    if (!fields) fail({utf8(file), 1}, "this file holds no font asset", "font");
    loaded.font = std::make_unique<DistanceFont>(read_font_asset(fields));
    loaded.material = fields.either("material", "m_Material");
  } catch (const Error& error) {
    loaded.stand_in = report_stand_in(error);
    loaded.font = std::make_unique<DistanceFont>(dynamic_font(stand_in()));
    return loaded;
  }
  if (depth_ >= limits::kMaxNesting) return loaded;
  ++depth_;
  for (const Field& fallback :
       fields.either("m_FallbackFontAssetTable", "fallbackFontAssets").children()) {
    if (fallback["guid"].text().empty()) continue;
    if (const LoadedFont& other = distance(fallback); other.stand_in.empty())
      static_cast<DistanceFont&>(*loaded.font)
          .add_fallback(static_cast<DistanceFont&>(*other.font));
  }
  --depth_;
  return loaded;
}

}  // namespace impasto
