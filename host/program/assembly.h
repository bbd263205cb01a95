// Which primitives a draw's program takes from its mesh, and which it gives to the rasterizer.
#pragma once

#include "compiled.h"
#include "impasto/frame.h"

namespace impasto {

Topology input_topology(const Draw& draw);
Topology output_topology(const Draw& draw);

/// Why `as_drawn` cannot make the program's primitives from the mesh's, if it cannot.
std::optional<Diagnostic> topology_problem(const Draw& draw);

/// The frame as both backends draw it. Each mesh has the topology that its program takes, and a
/// target that is used without a clear is first cleared to zero. An instanced draw has its
/// `instanced_program`, and what means nothing with one sample is turned off.
Frame as_drawn(const Frame& frame);

}  // namespace impasto
