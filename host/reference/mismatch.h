// Where a capture first differs from what it should be, in words.
#pragma once

#include <optional>
#include <string>

#include "impasto/capture.h"

namespace impasto::reference {

// A description of the first difference; nothing if there is none.
using Mismatch = std::optional<std::string>;

// Compares colour, depth and stencil. A byte of colour may be off by `color_steps`.
Mismatch pixel_mismatch(const Capture& actual, const Capture& expected, int color_steps = 0);
// Compares the counts of each pixel, and then of each draw.
Mismatch count_mismatch(const Capture& actual, const Capture& expected);

}  // namespace impasto::reference
