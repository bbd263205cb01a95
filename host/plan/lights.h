// Unity's variables for lights.
#pragma once

#include "view.h"

namespace impasto {

/// The brightest directional light, which ForwardBase passes get; null if there is none.
const Light* main_light(const Scene& scene);

/// DIRECTIONAL, POINT or SPOT.
const char* light_keyword(const Light& light);

/// Whether the light's range reaches the bounds.
bool reaches(const Light& light, const Bounds& bounds);

Bindings light_bindings(const Light& light, bool linear, std::shared_ptr<const Bindings> parent);

/// Adds what only a ForwardBase or Vertex pass gets: ambient as harmonics, and the vertex lights.
void add_base_bindings(const Scene& scene, const View& view, Bindings& bindings);

}  // namespace impasto
