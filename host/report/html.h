// Builds report.html, the interactive form of a report.
#pragma once

#include "impasto/report.h"

namespace impasto {

/// One page that needs no other file. `files` holds report.json and the pictures to embed, and
/// `top` is as in `HeatmapOptions`.
std::string report_html(const Capture& capture, std::span<const OutputFile> files,
                        std::optional<std::uint32_t> top);

}  // namespace impasto
