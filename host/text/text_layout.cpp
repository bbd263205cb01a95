#include "text_layout.h"

#include <algorithm>

namespace impasto {
namespace {

constexpr float kSlack =
    1e-3F;  // Text that was measured to fit must not wrap for a rounding error.

bool is_blank(char32_t code) { return code == ' ' || code == '\t' || code == U'\u3000'; }

// Chinese and Japanese have no spaces, so a line may end after any of their characters.
bool may_end_line(char32_t code) {
  return is_blank(code) || code == '-' || (code >= 0x2E80 && code <= 0x9FFF) ||
         (code >= 0xFF00 && code <= 0xFFEF);
}

}  // namespace

TextLayout::TextLayout(Font& font, std::vector<Character> characters, const TextFrame& frame)
    : font_(font), characters_(std::move(characters)), frame_(frame) {
  constexpr float kSpacesInTab = 4;
  for (std::size_t i = 0; i < characters_.size(); ++i) {
    const auto& [code, style, alignment] = characters_[i];
    const char32_t next = frame.kerning && i + 1 < characters_.size() ? characters_[i + 1].code : 0;
    advances_.push_back(code == '\t' ? kSpacesInTab * font.advance(' ', 0, style)
                        : code < ' '
                            ? 0
                            : font.advance(code == U'\u00A0' ? ' ' : code, next, style) +
                                  frame.character_gap + (is_blank(code) ? frame.word_gap : 0));
  }
  break_lines();
  for (const Line& line : lines_)
    size_ = {std::max(size_.x, line.width), -(line.baseline + line.metrics.descent)};
  if (frame.overflow != TextFrame::Overflow::Shown) truncate();
}

void TextLayout::break_lines() {
  std::size_t first = 0, last_break = 0;
  float pen = 0;
  for (std::size_t i = 0; i < characters_.size();) {
    const char32_t code = characters_[i].code;
    const bool overflows =
        frame_.wraps && i > first && !is_blank(code) &&
        pen + advances_[i] - frame_.character_gap > frame_.area.size().x + kSlack;
    if (code != '\n' && !overflows) {
      pen += advances_[i++];
      if (may_end_line(code)) last_break = i;
      continue;
    }
    if (code == '\n') {
      add_line(first, i++, false);
    } else {
      broke_a_word_ |= last_break == first;
      add_line(first, i = last_break > first ? last_break : i, true);
    }
    first = last_break = i;
    pen = 0;
  }
  if (!characters_.empty()) add_line(first, characters_.size(), false);
}

void TextLayout::add_line(std::size_t first, std::size_t end, bool wrapped) {
  // The largest character sets the line's height. An empty line has that of its own line break.
  float size = characters_[std::min(first, characters_.size() - 1)].style.size;
  for (std::size_t i = first; i < end; ++i) size = std::max(size, characters_[i].style.size);
  while (end > first && is_blank(characters_[end - 1].code)) --end;
  Line line{first, end, 0, 0, font_.metrics(size), wrapped};
  for (std::size_t i = first; i < end; ++i) line.width += advances_[i];
  if (end > first) line.width -= frame_.character_gap;
  line.baseline = -line.metrics.ascent;
  if (!lines_.empty()) {
    const Line& above = lines_.back();
    const float step = above.metrics.line_height - above.metrics.ascent + line.metrics.ascent;
    line.baseline = above.baseline - step * frame_.line_scale - frame_.line_gap -
                    (above.wrapped ? 0 : frame_.paragraph_gap);
  }
  lines_.push_back(line);
}

void TextLayout::truncate() {
  const glm::vec2 room = frame_.area.size() + kSlack;
  auto end = std::ranges::find_if(
      lines_, [&](const Line& line) { return -(line.baseline + line.metrics.descent) > room.y; });
  const auto too_wide = std::ranges::find_if(lines_.begin(), end, [&](const Line& line) {
    return frame_.cuts_lines && line.width > room.x;
  });
  if (too_wide == lines_.end()) return;
  lines_.erase(too_wide == end ? end : too_wide + 1, lines_.end());
  if (lines_.empty() || !frame_.cuts_lines) return;

  Line& last = lines_.back();
  const Character ellipsis{U'\u2026',
                           characters_[std::min(last.first, characters_.size() - 1)].style};
  const float reserved = frame_.overflow == TextFrame::Overflow::Ellipsis
                             ? font_.advance(ellipsis.code, 0, ellipsis.style)
                             : 0;
  while (last.end > last.first && last.width + reserved > room.x)
    last.width -= advances_[--last.end];
  if (reserved == 0) return;
  characters_.resize(last.end);
  advances_.resize(last.end++);
  characters_.push_back(ellipsis);
  advances_.push_back(reserved);
  last.width += reserved;
}

glm::vec2 TextLayout::size() const { return size_; }

bool TextLayout::fits() const {
  return !broke_a_word_ && glm::all(glm::lessThanEqual(size_, frame_.area.size() + kSlack));
}

void TextLayout::add_quads(const Line& line, std::vector<Quad>& quads) const {
  if (line.first == line.end) return;
  const std::span<const Character> own =
      std::span(characters_).subspan(line.first, line.end - line.first);
  const float spare = frame_.area.size().x - line.width;
  const auto blanks = std::ranges::count_if(own, is_blank, &Character::code);
  const bool stretches = frame_.justified && line.wrapped && blanks > 0;
  float pen =
      frame_.area.low.x + (stretches ? 0 : spare * own[0].alignment.value_or(frame_.alignment.x));
  if (frame_.whole_pixels) pen = std::round(pen);
  for (std::size_t i = line.first; i < line.end; ++i) {
    const Character& character = characters_[i];
    const TextStyle& style = character.style;
    const float baseline =
        (frame_.whole_pixels ? std::round(line.baseline) : line.baseline) + style.rise;
    const auto add = [&](Glyph glyph) {
      glyph.place = {glyph.place.low + glm::vec2(pen, baseline),
                     glyph.place.high + glm::vec2(pen, baseline)};
      if (glyph.page) quads.push_back({glyph, &character, baseline});
    };
    const bool blank = is_blank(character.code) || character.code == U'\u00A0';
    const float advance =
        advances_[i] + (stretches && blank ? spare / static_cast<float>(blanks) : 0);
    if (!blank && character.code > ' ') add(font_.glyph(character.code, style, frame_.padding));
    // A rule is the middle column of the underscore, drawn as wide as the character.
    for (const auto& [is_on, height] :
         {std::pair{style.underline, 0.0F}, {style.strikethrough, 0.4F}}) {
      if (!is_on) continue;
      Glyph rule = font_.glyph('_', style, frame_.padding);
      rule.uv.low.x = rule.uv.high.x = rule.uv.centre().x;
      rule.place = {{0, rule.place.low.y + height * style.size},
                    {advance, rule.place.high.y + height * style.size}};
      add(rule);
    }
    pen += advance;
  }
}

float TextLayout::lift_of(std::span<const Quad> quads) const {
  const Line &first = lines_.front(), &last = lines_.back();
  float top = 0, bottom = last.baseline + last.metrics.descent;
  if (frame_.extent == TextFrame::Extent::Glyphs) {
    top = -HUGE_VALF, bottom = HUGE_VALF;
    for (const Quad& quad : quads)
      top = std::max(top, quad.glyph.place.high.y),
      bottom = std::min(bottom, quad.glyph.place.low.y);
  } else if (frame_.extent != TextFrame::Extent::Lines) {
    bottom = first.baseline;
    top = bottom + (frame_.extent == TextFrame::Extent::Capitals ? first.metrics.cap_height : 0);
  }
  const float lift =
      frame_.area.high.y - top - (frame_.area.size().y - (top - bottom)) * frame_.alignment.y;
  return frame_.whole_pixels ? std::round(lift) : lift;
}

std::vector<TextLayout::Part> TextLayout::parts() const {
  std::vector<Quad> quads;
  for (const Line& line : lines_) add_quads(line, quads);
  if (quads.empty()) return {};
  const float lift = lift_of(quads);
  std::vector<Part> parts;
  for (const auto& [glyph, character, baseline] : quads) {
    auto part = std::ranges::find(parts, glyph.page, &Part::page);
    if (part == parts.end()) part = parts.insert(part, {glyph.font, glyph.page});
    Mesh& mesh = part->mesh;
    add_quad(mesh, glyph.place, glyph.uv);
    const TextStyle& style = character->style;
    const float texel = style.bold ? -glyph.texel : glyph.texel;
    for (std::size_t v = mesh.vertex_count() - 4; v < mesh.vertex_count(); ++v) {
      glm::vec4& position = mesh[Attribute::Position][v];
      if (style.italic) position.x += (position.y - baseline) * font_.slant();
      position.y += lift;
      mesh[Attribute::Color][v] = style.color;
      mesh[Attribute::Uv0][v].w = texel;
      mesh[Attribute::Uv1].emplace_back(0, texel, 0, 0);
    }
  }
  return parts;
}

}  // namespace impasto
