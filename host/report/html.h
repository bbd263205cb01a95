// Builds report.html, the interactive form of a report.
#pragma once

#include "impasto/report.h"

namespace impasto {

/// One page that needs no other file. `files` holds the pictures that have been encoded already.
std::string report_html(const Frame& frame, const Analysis& analysis,
                        std::span<const OutputFile> files, const ReportOptions& options);

}  // namespace impasto
