// The JSON type, format version and layout that all the reports share.
#pragma once

#include <cstring>
#include <nlohmann/json.hpp>

#include "impasto/explain.h"

namespace impasto {

using Json = nlohmann::ordered_json;

inline constexpr int kReportVersion = 1;

/// Indented JSON. Bytes that are not UTF-8 are replaced, so that one name in a legacy encoding does
/// not cost the whole report.
inline std::string text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// The library's message, without the "[json.exception...]" that it starts with.
inline std::string cause_of(const Json::exception& error) {
  return std::strchr(error.what(), ' ') + 1;
}

Json diagnostics_json(const Diagnostics& diagnostics);

/// `report.json`, without its `draws` and their roll-ups.
Json report_head(const Frame& frame, const Analysis& analysis);

}  // namespace impasto
