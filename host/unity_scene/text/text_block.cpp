#include "text_block.h"

#include <fmt/core.h>

#include <glm/gtc/matrix_transform.hpp>

#include "../ui/ui_scripts.h"
#include "impasto/limits.h"

namespace impasto {
namespace {

void read_font_style(const Field& bits, TextStyle& style) {
  style.bold = (bits.integer() & 1) != 0;
  style.italic = (bits.integer() & 2) != 0;
}

void read_pro_alignment(const Field& fields, TextFrame& frame) {
  // One number holds a bit for each way. Later versions save two, and the first a mere count.
  constexpr int kSavedApart = 65535, kTop = 256;
  int bits = fields["m_textAlignment"].integer(kSavedApart, 0, kSavedApart);
  if (bits == kSavedApart)
    bits = fields["m_HorizontalAlignment"].integer(1, 0, 255) |
           fields["m_VerticalAlignment"].integer(kTop, 0, kSavedApart);
  if (bits < 6 * 4) bits = 1 << (bits % 4) | kTop << (bits / 4);
  const auto has = [&](int bit) { return (bits & bit) != 0; };
  frame.alignment = {has(4) ? 1 : has(2 | 32) ? 0.5F : 0, has(1024) ? 1 : has(kTop) ? 0 : 0.5F};
  frame.justified = has(8 | 16);
  using enum TextFrame::Extent;
  frame.extent = has(2048) ? Baseline : has(4096) ? Glyphs : has(8192) ? Capitals : Lines;
}

// How many texels past a glyph its material's outline and shadow reach.
float padding_of(const Material& material, bool extra) {
  const auto value = [&](const char* name, float otherwise = 0) {
    return material.values.contains(name) ? material.values.at(name).x : otherwise;
  };
  const float face = value("_FaceDilate") * value("_ScaleRatioA", 1);
  float reach =
      face + (value("_OutlineWidth") + value("_OutlineSoftness")) * value("_ScaleRatioA", 1);
  if (material.keywords.contains("GLOW_ON"))
    reach = std::max(
        reach, face + (value("_GlowOffset") + value("_GlowOuter")) * value("_ScaleRatioB", 1));
  if (material.keywords.contains("UNDERLAY_ON")) {
    const float offset =
        std::max(std::abs(value("_UnderlayOffsetX")), std::abs(value("_UnderlayOffsetY")));
    reach =
        std::max(reach, face + (offset + value("_UnderlayDilate") + value("_UnderlaySoftness")) *
                                   value("_ScaleRatioC", 1));
  }
  return std::clamp(reach, 0.0F, 1.0F) * value("_GradientScale") + 1.25F + (extra ? 4 : 0);
}

}  // namespace

TextBlock::TextBlock(const Field& text, const LoadedFont& font)
    : text_(text.text()), where_(text.where()), font_(font.font.get()) {
  if (!font.stand_in.empty()) approximate_.push_back(font.stand_in);
}

void TextBlock::check_characters() {
  const RichText parsed = parse_rich_text(text_, markup_, style_, tag_scale_, letter_case_);
  if (parsed.characters.size() > limits::kMaxGraphicVertices)
    fail(where_,
         fmt::format("this text is over the limit of {} characters", limits::kMaxGraphicVertices),
         "limit");
  for (const std::string& tag : parsed.ignored_tags)
    approximate_.push_back(fmt::format("its text's <{}> tag has no effect", tag));
  if (std::ranges::any_of(parsed.characters, [&](const Character& each) {
        return each.code > U'\u00A0' && !font_->has(each.code);
      }))
    approximate_.emplace_back(
        "its font lacks some of its characters, which Unity may take from another");
}

TextBlock TextBlock::of_text(const SceneContext& context, const Field& fields,
                             float pixels_per_unit) {
  const Field data = fields["m_FontData"];
  const LoadedFont& font = context.fonts.bitmap(data["m_Font"]);
  TextBlock block(fields["m_Text"], font);
  if (data["m_Font"] && data["m_Font"].reference().is_null()) block.text_.clear();  // As in Unity.
  const auto pixels = [&](const char* key, float otherwise) {
    return data[key].number(otherwise, 0, 300) * pixels_per_unit;
  };
  block.pixels_per_unit_ = block.tag_scale_ = pixels_per_unit;
  block.markup_ = data["m_RichText"].flag(true) ? Markup::Text : Markup::None;
  block.style_ = {.size = pixels("m_FontSize", 14), .color = fields["m_Color"].color(glm::vec4(1))};
  if (block.style_.size == 0) block.style_.size = font.usual_size * pixels_per_unit;
  read_font_style(data["m_FontStyle"], block.style_);
  if (data["m_BestFit"].flag())
    block.size_range_ = {pixels("m_MinSize", 10), pixels("m_MaxSize", 40)};
  block.frame_ = {.alignment = alignment_of_anchor(data["m_Alignment"]),
                  .extent = data["m_AlignByGeometry"].flag() ? TextFrame::Extent::Glyphs
                                                             : TextFrame::Extent::Lines,
                  .wraps = !data["m_HorizontalOverflow"].flag(),
                  .overflow = data["m_VerticalOverflow"].flag() ? TextFrame::Overflow::Shown
                                                                : TextFrame::Overflow::Truncated,
                  .whole_pixels = true,
                  .line_scale = data["m_LineSpacing"].number(1, -1e3F, 1e3F)};
  block.check_characters();
  return block;
}

TextBlock TextBlock::of_text_mesh(const SceneContext& context, const Field& fields) {
  const LoadedFont& font = context.fonts.bitmap(fields["m_Font"]);
  TextBlock block(fields["m_Text"], font);
  const float character_size = fields["m_CharacterSize"].number(1);
  if (character_size == 0) block.text_.clear();
  block.pixels_per_unit_ = character_size != 0 ? 10 / character_size : 1;
  block.markup_ = fields["m_RichText"].flag(true) ? Markup::Text : Markup::None;
  block.style_ = {.size = fields["m_FontSize"].number(0, 0, 500),
                  .color = fields["m_Color"].color(glm::vec4(1))};
  if (block.style_.size == 0) block.style_.size = font.usual_size;
  read_font_style(fields["m_FontStyle"], block.style_);
  block.frame_ = {.alignment = {fields["m_Alignment"].number(0, 0, 2) / 2, 0},
                  .wraps = false,
                  .whole_pixels = true,
                  .line_scale = fields["m_LineSpacing"].number(1, -1e3F, 1e3F)};
  block.check_characters();
  return block;
}

TextBlock TextBlock::of_text_mesh_pro(const SceneContext& context, const Field& fields,
                                      bool in_canvas, float world_scale) {
  const LoadedFont& font = context.fonts.distance(fields["m_fontAsset"]);
  TextBlock block(fields["m_text"], font);
  std::string& text = block.text_;
  if (fields["m_parseCtrlCharacters"].flag(true)) text = unescaped(text);
  if (text.ends_with('\n')) text.pop_back();  // Unlike a Text, it starts no line for that.
  const float scale = block.tag_scale_ = fields["m_isOrthographic"].flag(in_canvas) ? 1 : 0.1F;
  const auto size = [&](const char* key, float otherwise) {
    return fields[key].number(otherwise, 0, 32767) * scale;
  };
  const auto ems = [&](const char* key) { return fields[key].number(0, -1e5F, 1e5F) / 100; };
  const std::int64_t bits = fields["m_fontStyle"].integer();
  block.world_scale_ = world_scale;
  block.markup_ = fields["m_isRichText"].flag(true) ? Markup::TextMeshPro : Markup::None;
  block.style_ = {.size = size("m_fontSize", 36),
                  .underline = (bits & 4) != 0,
                  .strikethrough = (bits & 64) != 0,
                  .color = fields["m_fontColor"].color(glm::vec4(1))};
  read_font_style(fields["m_fontStyle"], block.style_);
  block.letter_case_ = (bits & 8) != 0    ? LetterCase::Lower
                       : (bits & 16) != 0 ? LetterCase::Upper
                       : (bits & 32) != 0 ? LetterCase::SmallCapitals
                                          : LetterCase::AsWritten;
  if (fields["m_enableAutoSizing"].flag())
    block.size_range_ = {size("m_fontSizeMin", 18), size("m_fontSizeMax", 72)};
  const glm::vec4 margins = fields["m_margin"].components("xyzw", {});  // Left, top, right, bottom.
  block.margins_ = {margins.x, margins.w, margins.z, margins.y};
  if (fields["m_enableVertexGradient"].flag()) {
    for (int corner = 0; const char* key : {"bottomLeft", "topLeft", "topRight", "bottomRight"})
      block.corner_colors_[corner++] = fields["m_fontColorGradient"][key].color(glm::vec4(1));
  }
  const std::int64_t wrapping =
      fields.either("m_TextWrappingMode", "m_enableWordWrapping").integer(1);
  const std::int64_t overflow = fields["m_overflowMode"].integer();
  using enum TextFrame::Overflow;
  block.frame_ = {
      .wraps = wrapping == 1 || wrapping == 2,
      .overflow = overflow == 1                    ? Ellipsis
                  : overflow == 3 || overflow >= 5 ? Truncated
                                                   : Shown,
      .cuts_lines = true,
      .line_gap = ems("m_lineSpacing"),
      .paragraph_gap = ems("m_paragraphSpacing"),
      .character_gap = ems("m_characterSpacing"),
      .word_gap = ems("m_wordSpacing"),
      .kerning = fields["m_enableKerning"].flag(true) || fields["m_ActiveFontFeatures"]};
  read_pro_alignment(fields, block.frame_);
  block.choose_material(context, fields, font);
  if (fields["m_isRightToLeft"].flag())
    block.approximate_.emplace_back("its text is set from left to right");
  block.check_characters();
  return block;
}

void TextBlock::choose_material(const SceneContext& context, const Field& fields,
                                const LoadedFont& font) {
  const Field shared = fields["m_sharedMaterial"];
  const Field reference = shared.reference().is_null() ? font.material : shared;
  has_own_shader_ =
      font.stand_in.empty() && !reference.reference().is_null() &&
      context.scene.materials[material_ = context.resources.material(reference)].problem.empty();
  if (!has_own_shader_) {
    material_ = context.resources.built_in("TextMeshPro Material", "UI/Default");
    approximate_.emplace_back(
        "its TextMeshPro material cannot be had, so it has no outline or shadow");
  }
  const Material& material = context.scene.materials[material_];
  if (material.shader->property("_CullMode") == nullptr) script_values_["_CullMode"] = {};
  // It turns the reflection in a bevel, so any value serves a text that has none.
  if (!material.keywords.contains("BEVEL_ON")) script_values_["_EnvMatrix"] = {};
  frame_.padding = padding_of(material, fields["m_enableExtraPadding"].flag());
}

TextLayout TextBlock::lay_out(float size, TextFrame frame, const Area& rect) const {
  const Area inner = rect.inset(margins_);
  frame.area = {inner.low * pixels_per_unit_, inner.high * pixels_per_unit_};
  for (float* gap : {&frame.line_gap, &frame.paragraph_gap, &frame.character_gap, &frame.word_gap})
    *gap *= size;
  TextStyle style = style_;
  style.size = size;
  return {*font_, parse_rich_text(text_, markup_, style, tag_scale_, letter_case_).characters,
          frame};
}

float TextBlock::size_in(const Area& rect) const {
  constexpr int kHalvings = 12;
  if (!size_range_) return style_.size;
  float fitting = size_range_->x, too_large = std::max(size_range_->y, fitting);
  if (lay_out(too_large, frame_, rect).fits()) return too_large;
  for (int i = 0; i < kHalvings; ++i) {
    const float size = (fitting + too_large) / 2;
    (lay_out(size, frame_, rect).fits() ? fitting : too_large) = size;
  }
  return fitting;
}

float TextBlock::preferred_width() const {
  TextFrame frame = frame_;
  frame.wraps = false;
  // With Auto Size, TextMeshPro asks for the room of its largest size.
  const float size = size_range_ && world_scale_ ? size_range_->y : style_.size;
  return lay_out(size, frame, {}).size().x / pixels_per_unit_ + margins_.x + margins_.z;
}

float TextBlock::preferred_height(float width) const {
  const float size = size_range_ && world_scale_ ? size_range_->y : style_.size;
  return lay_out(size, frame_, {{0, 0}, {width, 0}}).size().y / pixels_per_unit_ + margins_.y +
         margins_.w;
}

std::vector<FlatPart> TextBlock::parts(const Area& rect) const {
  std::vector<FlatPart> parts;
  for (auto& [font, page, mesh] : lay_out(size_in(rect), frame_, rect).parts()) {
    for (std::uint32_t v = 0; v < mesh.vertex_count(); ++v) {
      mesh[Attribute::Position][v] /= glm::vec4(pixels_per_unit_, pixels_per_unit_, 1, 1);
      mesh[Attribute::Color][v] *= corner_colors_[static_cast<int>(v % 4)];
      // Its shaders map a texture onto each glyph, by a corner's U and V in one number.
      constexpr std::array<float, 4> kPackedCorners = {0, 511, 511 * 4096 + 511, 511 * 4096};
      mesh[Attribute::Uv1][v].x = world_scale_ ? kPackedCorners.at(v % 4) : 0;
      mesh[Attribute::Uv0][v].w = mesh[Attribute::Uv1][v].y *= world_scale_.value_or(0);
    }
    // However many pages a font has here, Unity keeps it in one texture.
    MaterialChanges changes{
        MaterialTexture{.texture = page,
                        .sampler = {Wrap::Clamp, Wrap::Clamp, Filter::Bilinear, false},
                        .srgb = false},
        fmt::format("font {}", fmt::ptr(font))};
    if (world_scale_) {
      changes.set("_TextureWidth", static_cast<float>(page->width));
      changes.set("_TextureHeight", static_cast<float>(page->height));
      if (font != font_)
        changes.set("_GradientScale", static_cast<const DistanceFont*>(font)->asset().padding + 1);
      changes.values.insert(script_values_.begin(), script_values_.end());
      if (!has_own_shader_) changes.keywords.insert("_ISDISTANCEFIELD_ON");
    }
    parts.push_back({std::move(mesh), std::move(changes)});
  }
  return parts;
}

void read_text_renderer(const SceneContext& context, const GameObject& owner,
                        const UnityObject& renderer, Object& object) {
  const UnityObject* legacy = owner.component(ClassId::TextMesh);
  const UnityObject* pro = find_script(owner, UiScript::TextMeshPro);
  if (legacy == nullptr && pro == nullptr) return;
  const TextBlock block =
      legacy != nullptr
          ? TextBlock::of_text_mesh(context, legacy->fields())
          : TextBlock::of_text_mesh_pro(context, pro->fields(), false, scale_of(owner.world).y);
  Area rect = owner.rect.value_or(Area{});
  std::size_t material = block.material();
  if (legacy != nullptr) {
    // A TextMesh is as large as its text, and hangs from its anchor.
    const glm::vec2 size(block.preferred_width(), block.preferred_height(0));
    const glm::vec2 anchor = alignment_of_anchor((*legacy)["m_Anchor"]);
    rect.low = -size * glm::vec2(anchor.x, 1 - anchor.y);
    rect.high = rect.low + size;
    object.transform = glm::translate(owner.world, {0, 0, (*legacy)["m_OffsetZ"].number()});
    const std::vector<Field> materials = renderer["m_Materials"].children();
    const bool is_the_fonts =
        materials.empty() || materials[0].reference().guid == (*legacy)["m_Font"].reference().guid;
    material = is_the_fonts ? context.resources.built_in("Font Material", "GUI/Text Shader")
                            : context.resources.material(materials[0]);
  }
  for (FlatPart& part : block.parts(rect)) {
    tint(part.mesh, glm::vec4(1));
    finish_flat_mesh(part.mesh, context.scene.linear);
    object.submeshes.push_back(context.resources.changed(material, part.changes));
    object.submeshes.back().mesh = std::make_shared<Mesh>(std::move(part.mesh));
  }
  object.approximate = block.approximate();
  object.content = Content::Sprite;
}

}  // namespace impasto
