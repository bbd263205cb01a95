// Sets the shader variables through which Unity passes lights.
#pragma once

#include "light_selection.h"
#include "view.h"

namespace impasto {

/// The k in a light's attenuation, 1 / (1 + k (distance / range)²).
inline constexpr float kQuadraticFalloff = 25;
/// The most vertex lights that a ForwardBase pass takes, and the most that a Vertex pass takes.
inline constexpr std::size_t kForwardVertexLights = 4, kVertexPassLights = 8;

/// DIRECTIONAL, POINT or SPOT.
const char* light_keyword(const Light& light);

/// The variables of the one light that a pass shades per pixel, over those of `parent`.
Bindings light_bindings(const Light& light, bool linear, std::shared_ptr<const Bindings> parent);

/// The defaults for every draw: ambient light as harmonics and as a reflection, and no vertex
/// light.
void add_ambient_bindings(const Scene& scene, Bindings& bindings);

/// Sets an object's vertex lights and harmonics, for a ForwardBase pass. `place` is the object's
/// centre.
void add_forward_bindings(const Scene& scene, const ObjectLights& lights, const glm::vec3& place,
                          Bindings& bindings);

/// For a pass of LightMode Vertex, which takes the first eight of the lights, in view space.
void add_vertex_pass_bindings(const Lights& lights, bool linear, const View& view,
                              Bindings& bindings);

}  // namespace impasto
