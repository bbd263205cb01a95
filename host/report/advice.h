// The analysis as a few sentences on what to do next.
#pragma once

#include "impasto/explain.h"

namespace impasto {

/// One to four sentences, the most pressing first.
std::vector<std::string> next_steps(const Frame& frame, const Analysis& analysis);

}  // namespace impasto
