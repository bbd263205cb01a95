// Finds what an audit ranks.
#pragma once

#include "impasto/audit.h"
#include "unity_project.h"

namespace impasto {

/// Every scene below the folder, and every prefab that has particles or a canvas, in itself or in
/// a prefab within it. Only `file` and `kind` are set.
std::vector<AuditItem> find_items(const std::filesystem::path& folder, AssetIndex& index,
                                  const Progress& progress);

}  // namespace impasto
