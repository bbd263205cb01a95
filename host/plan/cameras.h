// Where the scene's camera stands.
#pragma once

#include "impasto/scene.h"

namespace impasto {

/// The scene's own camera; or, if that is automatic, one that shows every object.
Camera place_camera(const Scene& scene);

}  // namespace impasto
