// Where a capture first differs from what it should be, in words.
#pragma once

#include <optional>
#include <string>

#include "impasto/capture.h"

namespace impasto::reference {

// Nothing if there is no difference.
using Mismatch = std::optional<std::string>;

// In colour, depth or stencil. A byte of colour may be off by `color_steps`.
Mismatch pixel_mismatch(const Capture& actual, const Capture& expected, int color_steps = 0);
// In the counts of a pixel or of a draw.
Mismatch count_mismatch(const Capture& actual, const Capture& expected);

}  // namespace impasto::reference
