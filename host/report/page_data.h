// The bulky parts of report.html, packed small. data/report/data.js unpacks each.
#pragma once

#include "json_text.h"

namespace impasto {

std::string base64(std::string_view bytes);
/// Deflated, and then in base 64.
std::string packed(std::string_view bytes);

/// Each counter's plane in turn, as a variable-length number for each pixel.
std::string planes_data(const Capture& capture);

/// `{cell, runs}`: where each draw is, on a grid of cells of that many pixels each way. The cells
/// are single pixels, unless that would make the page too large.
Json places_data(std::span<const std::vector<PixelRun>> places, int width);

/// `{words, states, rows}`: a row of numbers for each draw, whose texts and states are listed once.
Json draws_data(const Frame& frame, const Analysis& analysis);

}  // namespace impasto
