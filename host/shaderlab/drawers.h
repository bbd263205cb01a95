// Sets keywords from property values, as Unity's editor does. A "drawer" is Unity's name for a
// property attribute that picks its widget; [Toggle], [ToggleOff] and [KeywordEnum] set keywords.
#pragma once

#include <set>

#include "shader.h"

namespace impasto {

/// Adds the keywords for `value`. A drawer adds nothing if one of its keywords is on already.
void apply_drawers(const Property& property, float value, std::set<std::string>& keywords);

/// Removes every keyword that the property's drawers can set.
void clear_drawers(const Property& property, std::set<std::string>& keywords);

}  // namespace impasto
