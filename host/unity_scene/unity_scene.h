// Opens a Unity scene or prefab, with the settings of the project around it.
#pragma once

#include "assets.h"

namespace impasto {

bool is_unity_scene(const std::filesystem::path& file);

/// The scene as Unity's Game view would show it. A prefab gets the automatic camera and the default
/// light. Its `time` is left to the caller. Throws `Error` if the file itself cannot be read; any
/// other asset that fails costs only its renderers.
Scene load_unity_scene(const std::filesystem::path& file, const LoadOptions& options,
                       Assets& assets);

/// Adds a prefab's renderers and lights to a scene, under `placement`. If `name` is not empty, it
/// takes the place of the root's in the objects' paths.
void add_unity_prefab(const std::filesystem::path& file, const SourceLocation& named_at,
                      const glm::mat4& placement, const std::string& name, Assets& assets,
                      Scene& scene);

}  // namespace impasto
