// Reads URP's pipeline asset, its renderers, and their features.
#pragma once

#include "scene_context.h"

namespace impasto {

/// Follows `settings.pipeline_asset`, and lets that asset override the quality level's settings.
void read_pipeline_asset(ProjectSettings& settings, Assets& assets);

/// Gives the scene its pipeline and that one's settings. Only the renderers that the scene's
/// cameras use are read, so the cameras come first.
void read_pipeline(const SceneContext& context, const std::string& scene_name);

/// Gives URP's own materials the state that the project's version of URP has, once all are loaded.
void match_urp_version(const SceneContext& context);

/// The script that holds URP's settings for the object's camera; absent if it has none.
Field urp_camera_data(const GameObject& object);

}  // namespace impasto
