#include "rich_text.h"

#include <utf8proc.h>

#include <charconv>

#include "text.h"

namespace impasto {
namespace {

// A colour's name, or `#` and 3, 4, 6 or 8 hexadecimal digits.
std::optional<glm::vec4> parse_color(std::string_view text) {
  // clang-format off
  static const std::map<std::string_view, std::string_view> kNames = {
      {"aqua", "#0ff"}, {"black", "#000"}, {"blue", "#00f"}, {"brown", "#a52a2a"}, {"cyan", "#0ff"},
      {"darkblue", "#0000a0"}, {"fuchsia", "#f0f"}, {"green", "#008000"}, {"grey", "#808080"},
      {"lightblue", "#add8e6"}, {"lime", "#0f0"}, {"magenta", "#f0f"}, {"maroon", "#800000"},
      {"navy", "#000080"}, {"olive", "#808000"}, {"orange", "#ffa500"}, {"purple", "#800080"},
      {"red", "#f00"}, {"silver", "#c0c0c0"}, {"teal", "#008080"}, {"white", "#fff"},
      {"yellow", "#ff0"}};
  // clang-format on
  if (const auto named = kNames.find(text); named != kNames.end()) text = named->second;
  if (!text.starts_with('#')) return {};
  text.remove_prefix(1);
  if (text.size() != 3 && text.size() != 4 && text.size() != 6 && text.size() != 8) return {};
  const std::size_t digits = text.size() > 4 ? 2 : 1;
  glm::vec4 color(1);
  for (int c = 0; !text.empty(); ++c, text.remove_prefix(digits)) {
    unsigned value = 0;
    if (std::from_chars(text.data(), text.data() + digits, value, 16).ptr != text.data() + digits)
      return {};
    color[c] = static_cast<float>(value) / (digits == 2 ? 255.0F : 15.0F);
  }
  return color;
}

class RichTextParser {
 public:
  RichTextParser(Markup markup, const TextStyle& style, float scale, LetterCase letter_case)
      : markup_(markup), scale_(scale), base_{style, letter_case}, state_(base_) {}

  RichText run(std::string_view rest) {
    constexpr std::size_t kLongestTag = 128;
    while (!rest.empty()) {
      const std::size_t end = rest[0] == '<' && markup_ != Markup::None
                                  ? rest.substr(0, kLongestTag).find('>')
                                  : std::string_view::npos;
      if (end != std::string_view::npos && take_tag(lower(rest.substr(1, end - 1)))) {
        rest.remove_prefix(end + 1);
        continue;
      }
      utf8proc_int32_t code = 0;
      const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()),
                                           std::ssize(rest), &code);
      rest.remove_prefix(length > 0 ? length : 1);
      add(length > 0 ? code : U'\uFFFD');
    }
    return std::move(result_);
  }

 private:
  struct State {
    TextStyle style;
    LetterCase letter_case;
    std::optional<float> alignment;
  };
  struct OpenTag {
    std::string name, value;
  };

  void add(char32_t code) {
    constexpr float kSmallCapital = 0.8F;
    const auto as_given = static_cast<utf8proc_int32_t>(code);
    if (code == '\r' || utf8proc_category(as_given) == UTF8PROC_CATEGORY_CF) return;
    Character character{code, state_.style, state_.alignment};
    if (state_.letter_case != LetterCase::AsWritten)
      character.code = state_.letter_case == LetterCase::Lower ? utf8proc_tolower(as_given)
                                                               : utf8proc_toupper(as_given);
    if (state_.letter_case == LetterCase::SmallCapitals && character.code != code)
      character.style.size *= kSmallCapital;
    result_.characters.push_back(character);
  }

  // A number of pixels, or with `%` or `em` a share of the text's own size.
  std::optional<float> length_of(std::string_view value) const {
    const std::size_t unit = std::min(value.find_first_of("%ep"), value.size());
    const std::size_t sign = value.starts_with('+') ? 1 : 0;
    const std::optional<double> number = parse_number(value.substr(sign, unit - sign));
    if (!number) return {};
    return static_cast<float>(*number) * (value.ends_with('%')    ? base_.style.size / 100
                                          : value.ends_with("em") ? base_.style.size
                                                                  : scale_);
  }

  // Changes the state as the tag says. Returns false if it is not one that does.
  bool apply(const OpenTag& tag) {
    const auto& [name, value] = tag;
    TextStyle& style = state_.style;
    if (name == "b") return style.bold = true;
    if (name == "i") return style.italic = true;
    if (name == "color") {
      // TextMeshPro means other colours by four of the names.
      static const std::map<std::string_view, std::string_view> kOwn = {
          {"green", "#0f0"}, {"orange", "#ff8000"}, {"purple", "#a020f0"}, {"yellow", "#ffeb04"}};
      const std::optional<glm::vec4> color = parse_color(
          markup_ == Markup::TextMeshPro && kOwn.contains(value) ? kOwn.at(value)
                                                                 : std::string_view(value));
      style.color = color.value_or(style.color);
      return color.has_value();
    }
    if (name == "size") {
      const std::optional<float> size = length_of(value);
      const bool is_relative = value.starts_with('+') || value.starts_with('-');
      if (size) style.size = std::max(*size + (is_relative ? base_.style.size : 0), 0.0F);
      return size.has_value();
    }
    return markup_ == Markup::TextMeshPro && apply_further(tag);
  }

  // The tags that only TextMeshPro has.
  bool apply_further(const OpenTag& tag) {
    const auto& [name, value] = tag;
    TextStyle& style = state_.style;
    if (name == "u") return style.underline = true;
    if (name == "s") return style.strikethrough = true;
    if (name == "sup" || name == "sub") {
      style.rise += style.size * (name == "sup" ? 0.45F : -0.1F);
      style.size /= 2;
    } else if (name == "voffset") {
      style.rise = length_of(value).value_or(0);
    } else if (name == "alpha") {
      style.color.a = parse_color(value + "0000").value_or(glm::vec4(1)).r;
    } else if (name == "align") {
      state_.alignment = value == "right" ? 1 : value == "center" ? 0.5F : 0;
    } else if (name == "uppercase" || name == "allcaps") {
      state_.letter_case = LetterCase::Upper;
    } else if (name == "lowercase" || name == "smallcaps") {
      state_.letter_case = name == "lowercase" ? LetterCase::Lower : LetterCase::SmallCapitals;
    } else {
      return false;
    }
    return true;
  }

  bool is_known_and_ignored(const std::string& name) const {
    static const std::set<std::string_view> kOfText = {"material", "quad"};
    static const std::set<std::string_view> kOfTextMeshPro = {
        "a",           "cspace",       "font",        "font-weight", "gradient",
        "indent",      "link",         "line-height", "line-indent", "margin",
        "margin-left", "margin-right", "mark",        "material",    "mspace",
        "nobr",        "noparse",      "page",        "pos",         "rotate",
        "scale",       "space",        "sprite",      "style",       "width"};
    return (markup_ == Markup::Text ? kOfText : kOfTextMeshPro).contains(name);
  }

  bool take_tag(std::string text) {
    constexpr std::size_t kMostOpen = 64;
    std::erase(text, '"');
    if (markup_ == Markup::TextMeshPro && text == "br") return add('\n'), true;
    if (markup_ == Markup::TextMeshPro && text.starts_with('#')) text.insert(0, "color=");
    const bool closes = text.starts_with('/');
    if (closes) text.erase(0, 1);
    const std::size_t end = std::min(text.find_first_of("= "), text.size());
    const OpenTag tag{text.substr(0, end), text.substr(std::min(end + 1, text.size()))};
    if (is_known_and_ignored(tag.name)) {
      if (tag.name != "link" && tag.name != "a") result_.ignored_tags.insert(tag.name);
      return true;
    }
    if (!closes) {
      if (!apply(tag)) return false;
      if (open_.size() == kMostOpen) open_.erase(open_.begin());
      open_.push_back(tag);
      return true;
    }
    // Tags need not close in order, so the state is built again from those that stay open.
    const auto last = std::ranges::find(open_.rbegin(), open_.rend(), tag.name, &OpenTag::name);
    if (last == open_.rend()) {
      // TextMeshPro swallows the end of a tag that it knows, opened or not.
      const State before = state_;
      const bool is_known = apply({tag.name, tag.name == "color" ? "red" : "1"});
      state_ = before;
      return is_known && markup_ == Markup::TextMeshPro;
    }
    open_.erase(std::next(last).base());
    state_ = base_;
    for (const OpenTag& each : open_) apply(each);
    return true;
  }

  const Markup markup_;
  const float scale_;
  const State base_;
  State state_;
  std::vector<OpenTag> open_;
  RichText result_;
};

}  // namespace

std::string unescaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char kind = text.size() > 1 && text[0] == '\\' ? text[1] : '\0';
    const std::size_t end = kind == 'u' ? 6 : kind == 'U' ? 10 : 0;
    utf8proc_int32_t code = 0;
    if (kind == 'n' || kind == 't') {
      result += kind == 'n' ? '\n' : '\t';
      text.remove_prefix(2);
    } else if (end > 0 && end <= text.size() &&
               std::from_chars(text.data() + 2, text.data() + end, code, 16).ptr ==
                   text.data() + end) {
      std::array<utf8proc_uint8_t, 4> bytes{};
      result.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
      text.remove_prefix(end);
    } else {
      result += text[0];
      text.remove_prefix(1);
    }
  }
  return result;
}

RichText parse_rich_text(std::string_view utf8, Markup markup, const TextStyle& style, float scale,
                         LetterCase letter_case) {
  return RichTextParser(markup, style, scale, letter_case).run(utf8);
}

}  // namespace impasto
