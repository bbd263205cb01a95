// How the kernels are fitted to a device and a job. None of it changes a bit or a count.
#pragma once

#include "impasto/renderer.h"

namespace impasto::pipeline {

struct Tuning {
  /// Other shapes than a software driver's own run there as they would on a GPU.
  Tuning(const Shapes& given = {}, bool software_driver = false);

  Shapes shapes;
  /// The kernels are written for a CPU's vectors: all lanes run both sides of a branch, and memory
  /// is dear. See SOFTWARE in compute/shared/common.glsl.
  bool software;
  bool quick;  ///< Compiling takes longer than drawing, so kernels are few and small.
  /// Room for the textures that kernels filter themselves; see materials.h. 0 leaves all to the
  /// driver.
  std::uint32_t footprint_rows = 0;
  bool specializes = false;  ///< State that a large run never varies is compiled in.

  /// Whether deferred shading takes a block for each invocation, and not a cell for each group.
  bool shades_blocks(int samples) const { return software && samples == 1; }
};

Shapes default_shapes(bool software);
/// For a software driver. With one quad to an invocation, kernels hold one copy of a shader and
/// not four. They compile in under half the time of its default shapes, and run more slowly.
Shapes quick_shapes();

/// Throws `Error` unless the kernels can have these shapes.
void validate(const Shapes& shapes);

}  // namespace impasto::pipeline
