#pragma once

#include <nlohmann/json.hpp>

namespace impasto {

using Json = nlohmann::ordered_json;

inline constexpr int kReportVersion = 1;

/// A name in a legacy encoding must not cost the whole report.
inline std::string text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace impasto
