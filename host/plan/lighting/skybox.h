// The sky, which is drawn between the opaque objects and the transparent ones.
#pragma once

#include "plan_context.h"

namespace impasto {

/// Appends the sky's draws. `lit` has the main light's variables.
void append_skybox(const PlanContext& context, Technique& sky, const DrawSettings& lit);

}  // namespace impasto
