// Blends by the names that artists know them by.
#pragma once

#include <span>

#include "impasto/state.h"

namespace impasto::viewer {

struct BlendPreset {
  const char* group;
  const char* name;
  BlendState blend;
};

std::span<const BlendPreset> blend_presets();

/// Null if the blend is none of them.
const BlendPreset* preset_of(const BlendState& blend);

}  // namespace impasto::viewer
