// Small widgets. ImGui reads `%` and `##` in a label, so a user's words go only through these.
#pragma once

#include <functional>
#include <string>

#include "impasto/edit.h"
#include "impasto/report.h"
#include "theme.h"

namespace impasto::viewer {

/// `count` times the font's height, in whole pixels.
float em(float count);
/// With commas between the thousands.
std::string grouped(std::uint64_t number);
/// What the counter counts, for a tooltip.
std::string_view meaning_of(Counter counter);

void text(std::string_view words, ImU32 color = kPlain);
void wrapped_text(std::string_view words, ImU32 color = kPlain);
void right_text(std::string_view words, ImU32 color = kPlain);
void heading(std::string_view words);
/// A tooltip for the item just drawn.
void tip(std::string_view words);
/// A tooltip for the row just drawn. It goes beside the panel, so as to hide no other row.
void side_tip(std::string_view words);
void swatch(ImU32 color, ImVec2 size);

/// A line that can be picked; in a table, the whole row. `id` must differ from its neighbours'.
/// Returns whether it was clicked.
bool pickable(int id, std::string_view words, bool picked, ImU32 color = kPlain);
/// A button that looks pressed while `down`. Returns whether it was clicked.
bool toggle(const char* label, bool down);
/// Closes the current popup if Esc is pressed, unless text is being typed.
void close_on_escape();
/// A combo box that reads `shown`. `items` draws the list while it is open.
void dropdown(const char* id, std::string_view shown, const std::function<void()>& items);

/// Picks among the values up to `last`. Says whether the value changed.
template <typename Enum>
bool pick(const char* id, Enum& value, Enum last, const auto& name) {
  const Enum before = value;
  dropdown(id, name(value), [&] {
    for (int i = 0; i <= static_cast<int>(last); ++i) {
      const auto each = static_cast<Enum>(i);
      if (pickable(i, name(each), each == before)) value = each;
    }
  });
  return value != before;
}

/// For an enum that has a `name_of`.
template <typename Enum>
bool pick(const char* id, Enum& value, Enum last) {
  return pick(id, value, last, [](Enum each) { return name_of(each); });
}

/// One line of a form: its label, then room for a widget. While `edited`, the label stands out,
/// and a button beside it takes the edit back.
class Field {
 public:
  Field(const std::string& id, std::string_view label, std::string_view help, bool edited = false);
  ~Field();
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;

  /// Whether the button that takes the edit back was clicked.
  bool reverted() const { return reverted_; }

 private:
  bool reverted_ = false;
};

}  // namespace impasto::viewer
