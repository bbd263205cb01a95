// How far apart two captures' colours are.
#pragma once

#include "impasto/capture.h"

namespace impasto {

/// The largest difference in the first `channels` channels, in steps of 1/255. Above 1 it is
/// relative to the larger value. Two NaNs are equal.
double color_difference(const glm::vec4& a, const glm::vec4& b, int channels = 4);

/// The pixels whose red, green or blue differ by more than `steps`. The captures must have the same
/// size and format.
std::vector<bool> changed_pixels(const Capture& a, const Capture& b, double steps);

}  // namespace impasto
