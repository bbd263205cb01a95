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

/// The preset that has exactly this blend; null if none does.
const BlendPreset* preset_of(const BlendState& blend);

}  // namespace impasto::viewer
