// Groups the files that fail `check` by why they do.
#pragma once

#include "impasto/analysis.h"

namespace impasto {

struct Cause {
  const Diagnostic* first;  ///< Stands for all of them.
  std::size_t files = 0;
};

/// Each file counts once, under its first error. The commonest cause comes first.
std::vector<Cause> causes_of(std::span<const FileCheck> checks);

}  // namespace impasto
