// The values of options that have a syntax of their own. Each throws `Error`.
#pragma once

#include "impasto/explain.h"

namespace impasto::cli {

/// WxH
glm::ivec2 parse_size(const std::string& text);
/// START:END, or START:END:COUNT. Both ends are among the times.
std::vector<float> parse_frames(const std::string& text);
/// NAME=MAX
Limit parse_budget(const std::string& text);

}  // namespace impasto::cli
