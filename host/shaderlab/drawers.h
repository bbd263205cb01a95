// The keywords that Unity's editor sets from a property: Toggle, ToggleOff and KeywordEnum.
#pragma once

#include <set>

#include "shader.h"

namespace impasto {

/// Adds the keywords for `value`. A KeywordEnum leaves a choice that is there already.
void apply_drawers(const Property& property, float value, std::set<std::string>& keywords);

/// Removes every keyword that the property's drawers can set.
void clear_drawers(const Property& property, std::set<std::string>& keywords);

}  // namespace impasto
