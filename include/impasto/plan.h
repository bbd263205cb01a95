// From a scene to a frame, by the rules of Unity's built-in forward renderer.
#pragma once

#include "impasto/frame.h"
#include "impasto/scene.h"

namespace impasto {

/// Compiles the shader variants that the scene needs, and orders its draws. Throws `Error`.
/// Where a Fallback or a later SubShader stands in, a warning with the rule `fallback` says so.
Frame plan_frame(const Scene& scene, Diagnostics& diagnostics);

/// Compiles every pass of the scene's materials, for every kind of light, drawn here or not.
std::vector<std::shared_ptr<const Program>> compile_all_passes(const Scene& scene,
                                                               Diagnostics& diagnostics);

}  // namespace impasto
