#pragma once

#include "impasto/report.h"

namespace impasto {

/// One page that needs no other file. `files` holds report.json and the pictures.
std::string report_html(const Capture& capture, std::span<const OutputFile> files,
                        std::optional<std::uint32_t> top);

}  // namespace impasto
