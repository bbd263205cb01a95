// Reads NumPy's .npy files.
#pragma once

#include <filesystem>

#include "impasto/scene.h"

namespace impasto {

/// The array's numbers in C order, with its last axis as the rows if it has several. Throws
/// `Error`.
NumberList load_npy(const std::filesystem::path& file, const SourceLocation& named_at);

}  // namespace impasto
