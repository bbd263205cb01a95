#include "drawers.h"

#include <algorithm>

#include "text.h"

namespace impasto {
namespace {

// The keyword that the drawer sets for each value from 0 up; an empty string where it sets none.
std::vector<std::string> keywords_of(const Property& property, const PropertyAttribute& drawer) {
  const std::string name = upper(property.name);
  const std::string given = drawer.arguments.empty() ? "" : drawer.arguments[0];
  if (same_letters(drawer.name, "Toggle") || same_letters(drawer.name, "MaterialToggle"))
    return {"", given.empty() ? name + "_ON" : given};
  if (same_letters(drawer.name, "ToggleOff")) return {given.empty() ? name + "_OFF" : given, ""};
  std::vector<std::string> choices;
  if (!same_letters(drawer.name, "KeywordEnum")) return choices;
  for (const std::string& argument : drawer.arguments)
    std::ranges::replace(choices.emplace_back(name + "_" + upper(argument)), ' ', '_');
  return choices;
}

}  // namespace

void apply_drawers(const Property& property, float value, std::set<std::string>& keywords) {
  for (const PropertyAttribute& drawer : property.attributes) {
    const std::vector<std::string> choices = keywords_of(property, drawer);
    if (std::ranges::any_of(choices, [&](const std::string& k) { return keywords.contains(k); }))
      continue;
    const float place =
        same_letters(drawer.name, "KeywordEnum") ? value : static_cast<float>(value != 0);
    if (!(place >= 0 && place < static_cast<float>(choices.size()))) continue;
    if (const std::string& keyword = choices[static_cast<std::size_t>(place)]; !keyword.empty())
      keywords.insert(keyword);
  }
}

void clear_drawers(const Property& property, std::set<std::string>& keywords) {
  for (const PropertyAttribute& drawer : property.attributes) {
    for (const std::string& keyword : keywords_of(property, drawer)) keywords.erase(keyword);
  }
}

}  // namespace impasto
