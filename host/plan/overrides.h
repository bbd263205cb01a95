// A material's own render state, laid over that of its passes.
#pragma once

#include "technique.h"

namespace impasto {

/// Replaces those of the draw's states that are given.
void apply_override(const StateOverride& given, Draw& draw);

/// Changes the state of a draw of `pass`, by the rules given at `StateOverrides`.
void apply_overrides(const StateOverrides& overrides, const PassRef& pass, Draw& draw);

/// Warns of an override for a pass that the camera does not draw.
void check_overrides(const Technique& technique, Diagnostics& diagnostics);

}  // namespace impasto
