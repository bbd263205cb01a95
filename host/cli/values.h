// Parsers for the options that have a syntax of their own. Each throws `Error` for a bad value.
#pragma once

#include "impasto/explain.h"

namespace impasto::cli {

/// `--size WxH`, in pixels.
glm::ivec2 parse_size(const std::string& text, const char* flag = "--size");
/// `--frames START:END[:COUNT]`, as evenly spaced seconds that include both ends.
std::vector<float> parse_frames(const std::string& text);

}  // namespace impasto::cli
