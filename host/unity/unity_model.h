// Reads a model's import settings from its Unity .meta file.
#pragma once

#include <filesystem>

#include "impasto/error.h"

namespace impasto {

/// The scale at which Unity imports an OBJ or FBX file whose unit is `metres` long. This is
/// `metres`, unless the .meta file's Scale Factor or Convert Units says otherwise.
float unity_import_scale(const std::filesystem::path& model, float metres,
                         Diagnostics& diagnostics);

}  // namespace impasto
