// Drawing legends and captions on a picture.
#pragma once

#include <string_view>

#include "impasto/report.h"

namespace impasto {

/// The colours of the background and of text.
inline constexpr Rgb kPaper{24, 24, 28};
inline constexpr Rgb kInk{232, 232, 236};

/// The heatmaps' colour for a level from 0 to 1.
Rgb heat(double level);
/// An automatic scale reaches at least this count, so that a frame with one layer does not get the
/// hottest colour.
inline constexpr std::uint32_t kLeastHeatTop = 4;

Picture blank_picture(int width, int height);
/// Copies `part` into the picture. It must fit, since nothing is clipped.
void paste(Picture& picture, const Picture& part, int left, int top);
void fill(Picture& picture, const Rect& rect, Rgb color);

/// An antialiased line with round ends; a dot if `from` equals `to`.
void stroke(Picture& picture, glm::dvec2 from, glm::dvec2 to, double radius, Rgb color);

/// UTF-8 text, `size` pixels high. Whatever falls outside the picture is left out.
void write_text(Picture& picture, std::string_view text, int left, int top, int size,
                Rgb color = kInk);
int text_width(std::string_view text, int size);

}  // namespace impasto
