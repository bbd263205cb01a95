// The window's font and colours.
#pragma once

#include <imgui.h>

namespace impasto::viewer {

inline constexpr ImU32 kAccent = IM_COL32(255, 176, 76, 255), kGood = IM_COL32(124, 214, 144, 255),
                       kBad = IM_COL32(255, 128, 118, 255), kDim = IM_COL32(150, 154, 166, 255),
                       kPlain = IM_COL32(230, 232, 238, 255), kBackdrop = IM_COL32(20, 21, 25, 255),
                       kErrorGround = IM_COL32(110, 24, 28, 255);

/// Loads the font and styles the current ImGui context. `scale` is the monitor's DPI scale.
void apply_theme(float scale);

}  // namespace impasto::viewer
