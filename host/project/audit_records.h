// What an audit reads of earlier ones: a baseline, and each item's saved result.
#pragma once

#include "impasto/audit.h"

namespace impasto {

struct Baseline {
  glm::ivec2 size{0};
  std::map<std::string, double> shaded;  ///< By file. An item that had an error is absent.
  std::set<std::string> complete;
  std::string frames;
};

/// Reads an `audit.json`. Throws `Error`.
Baseline read_baseline(const std::filesystem::path& file);

/// `item.json`: the item's result, the settings that it holds under, and the state of each input.
OutputFile item_record(const AuditItem& item, const std::string& settings, const FileLog& inputs,
                       std::span<const OutputFile> results);

/// The result in that folder, if it is whole, and the settings and all its inputs are the same.
std::optional<AuditItem> saved_item(const std::filesystem::path& folder, AuditItem item,
                                    const std::string& settings);

}  // namespace impasto
