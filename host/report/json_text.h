// The JSON type, format version and layout that all the reports share.
#pragma once

#include <nlohmann/json.hpp>

namespace impasto {

using Json = nlohmann::ordered_json;

inline constexpr int kReportVersion = 1;

/// Indented JSON. Bytes that are not UTF-8 are replaced, so that one name in a legacy encoding does
/// not cost the whole report.
inline std::string text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace impasto
