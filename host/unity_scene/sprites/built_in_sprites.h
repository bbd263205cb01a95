// Stand-ins for the sprites that come with Unity, painted here to the same sizes and borders.
#pragma once

#include "field.h"
#include "sprite.h"

namespace impasto {

/// One of the user interface's sprites, or a plain shape of the 2D Sprite package; else nothing.
std::optional<Sprite> built_in_sprite(const Reference& reference);

}  // namespace impasto
