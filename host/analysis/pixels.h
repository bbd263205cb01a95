// How far apart two captures' colours are.
#pragma once

#include "impasto/capture.h"

namespace impasto {

/// Over the first so many channels, in steps of 1/255, and relative above 1.
double color_difference(const glm::vec4& a, const glm::vec4& b, int channels = 4);

/// The pixels whose red, green or blue differ by more than so many steps.
std::vector<bool> changed_pixels(const Capture& a, const Capture& b, double steps);

}  // namespace impasto
