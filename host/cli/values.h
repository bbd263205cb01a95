// Parsers for the options that have a syntax of their own. Each throws `Error` for a bad value.
#pragma once

#include "impasto/explain.h"

namespace impasto::cli {

/// `--size WxH`, in pixels.
glm::ivec2 parse_size(const std::string& text);
/// `--frames START:END[:COUNT]`, as evenly spaced seconds that include both ends.
std::vector<float> parse_frames(const std::string& text);
/// `--budget NAME=MAX`, where NAME is one of `named_totals`.
Limit parse_budget(const std::string& text);

}  // namespace impasto::cli
