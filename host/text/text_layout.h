// Breaks text into lines, and places one quad for each glyph.
#pragma once

#include "rich_text.h"

namespace impasto {

/// How text is set in its rectangle.
struct TextFrame {
  /// What the vertical alignment goes by: the lines' ascent and descent, the first baseline, the
  /// glyphs themselves, or the height of the first line's capitals.
  enum class Extent : std::uint8_t { Lines, Baseline, Glyphs, Capitals };
  enum class Overflow : std::uint8_t { Shown, Truncated, Ellipsis };

  Area area;
  glm::vec2 alignment{0};  ///< From the top left, to 1 at the bottom right.
  Extent extent = Extent::Lines;
  bool justified = false;  ///< Spaces widen to fill each line that wraps.
  bool wraps = true;
  Overflow overflow = Overflow::Shown;
  /// Whether `overflow` also cuts a line that is too wide, as TextMeshPro's does.
  bool cuts_lines = false;
  bool whole_pixels = false;
  float line_scale = 1;
  /// Added between lines, paragraphs, characters and words.
  float line_gap = 0, paragraph_gap = 0, character_gap = 0, word_gap = 0;
  bool kerning = true;
  float padding = 0;  ///< For `Font::glyph`.
};

class TextLayout {
 public:
  /// The font must outlive the layout.
  TextLayout(Font& font, std::vector<Character> characters, const TextFrame& frame);

  /// The room that all of its lines take.
  glm::vec2 size() const;
  /// Whether they lie within the frame, with no word broken.
  bool fits() const;

  /// The quads that one texture draws. In each vertex, UV 0's W and UV 1's Y are the length of a
  /// texel, negated if bold: TextMeshPro's shaders read one or the other.
  struct Part {
    const Font* font;
    std::shared_ptr<const Texture> page;
    Mesh mesh;
  };
  std::vector<Part> parts() const;

 private:
  struct Line {
    std::size_t first = 0, end = 0;  ///< Its characters, without the spaces that end it.
    float width = 0;
    float baseline = 0;  ///< Below the top of the first line, and so negative.
    LineMetrics metrics;
    bool wrapped = false;
  };
  struct Quad {
    Glyph glyph;
    const Character* character;
    float baseline;
  };

  void break_lines();
  void add_line(std::size_t first, std::size_t end, bool wrapped);
  /// Drops the lines that overflow, and may end the last with an ellipsis.
  void truncate();
  void add_quads(const Line& line, std::vector<Quad>& quads) const;
  /// How far up the quads move from the top of the first line, to their place in the frame.
  float lift_of(std::span<const Quad> quads) const;

  Font& font_;
  std::vector<Character> characters_;
  std::vector<float> advances_;  ///< Of each character.
  TextFrame frame_;
  std::vector<Line> lines_;
  glm::vec2 size_{0};
  bool broke_a_word_ = false;
};

}  // namespace impasto
