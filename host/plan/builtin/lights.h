// Unity's variables for lights.
#pragma once

#include "light_selection.h"
#include "view.h"

namespace impasto {

inline constexpr float kQuadraticFalloff = 25;  ///< At the light's range.
/// The lights that a ForwardBase pass takes at its vertices, and those that a Vertex pass does.
inline constexpr std::size_t kForwardVertexLights = 4, kVertexPassLights = 8;

/// DIRECTIONAL, POINT or SPOT.
const char* light_keyword(const Light& light);

/// For the light that a pass draws at each pixel.
Bindings light_bindings(const Light& light, bool linear, std::shared_ptr<const Bindings> parent);

/// Ambient light as harmonics and as a reflection, and no vertex light.
void add_ambient_bindings(const Scene& scene, Bindings& bindings);

/// What a ForwardBase pass gets of an object's other lights. `place` is the object's centre.
void add_forward_bindings(const Scene& scene, const ObjectLights& lights, const glm::vec3& place,
                          Bindings& bindings);

/// For a pass of LightMode Vertex, which takes the first eight of the lights, in view space.
void add_vertex_pass_bindings(const Lights& lights, bool linear, const View& view,
                              Bindings& bindings);

}  // namespace impasto
