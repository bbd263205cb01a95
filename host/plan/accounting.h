// Says what became of each object of a planned frame, and where the frame may not be Unity's.
#pragma once

#include "stage.h"

namespace impasto {

/// Fills in `frame.accounting`, and takes out the draws whose mesh cannot feed their program.
/// `sky` is the skybox's technique, or null.
void account_for(const Scene& scene, const std::vector<Item>& items, const Technique* sky,
                 Frame& frame, Diagnostics& diagnostics);

}  // namespace impasto
