#pragma once

#include <filesystem>

#include "impasto/error.h"

namespace impasto {

/// The scale at which Unity imports an OBJ or FBX file whose unit is `metres`: that unit, unless a
/// .meta file beside it says otherwise.
float unity_import_scale(const std::filesystem::path& model, float metres,
                         Diagnostics& diagnostics);

}  // namespace impasto
