// A draw's render state as a report has it.
#pragma once

#include "impasto/state.h"
#include "json_text.h"

namespace impasto {

Json state_json(const RenderState& state);

}  // namespace impasto
