// A frame's picture and its overdraw, small and side by side.
#pragma once

#include "impasto/report.h"

namespace impasto {

/// The count that gets the hottest colour. It is fixed, so that thumbnails compare.
inline constexpr std::uint32_t kThumbnailTop = 32;

/// `thumbnail.png`. `linear` is as for `color_picture`.
OutputFile thumbnail_of(const Capture& capture, bool linear);

}  // namespace impasto
