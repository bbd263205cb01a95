// Applies a model's import settings, from its Unity .meta file.
#pragma once

#include "assets.h"

namespace impasto {

/// What the model's readers need to know of its import settings, and of the project around it.
ModelProject project_of_model(const std::filesystem::path& model, Assets& assets);

/// The material that Unity gives to those faces of the model: the .mat file that its import
/// settings name or find; or else the model's own, for the chosen shader or the built-in Standard.
Material import_model_material(const std::filesystem::path& model, const ModelMaterial& source,
                               Assets& assets);

}  // namespace impasto
