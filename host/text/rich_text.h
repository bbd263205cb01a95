// Turns a string with Unity's rich-text tags into characters, each with its style.
#pragma once

#include "font.h"

namespace impasto {

struct Character {
  char32_t code = 0;
  TextStyle style;
  std::optional<float> alignment;  ///< Of its line, in place of the text's: 0 is left, and 1 right.
};

/// Which tags count. Any other is shown as it is written.
enum class Markup : std::uint8_t { None, Text, TextMeshPro };
enum class LetterCase : std::uint8_t { AsWritten, Lower, Upper, SmallCapitals };

struct RichText {
  std::vector<Character> characters;
  std::set<std::string> ignored_tags;  ///< Those that Unity knows, and that have no effect here.
};

/// Replaces the escapes that TextMeshPro reads: for a line break, a tab, and a character's number.
std::string unescaped(std::string_view text);

/// `scale` multiplies the sizes that tags give as numbers.
RichText parse_rich_text(std::string_view utf8, Markup markup, const TextStyle& style,
                         float scale = 1, LetterCase letter_case = LetterCase::AsWritten);

}  // namespace impasto
