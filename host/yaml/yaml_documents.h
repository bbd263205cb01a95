// Parses YAML text into documents, after checking that their depth and size are within the limits
// even with every alias expanded.
#pragma once

#include <yaml-cpp/yaml.h>

namespace impasto {

inline constexpr const char* kBackslashHint =
    "in double quotes a backslash starts an escape; put a Windows path in single quotes";

/// `file` is empty for text that came from no file. `name` is what messages call the text.
std::vector<YAML::Node> yaml_documents(const std::string& text, const std::string& file,
                                       const std::string& name);

}  // namespace impasto
