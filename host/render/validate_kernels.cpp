#include "fail.h"
#include "hlsl.h"
#include "impasto/renderer.h"
#include "kernel_source.h"

namespace impasto {

void validate_kernels(const Program& program) {
  const pipeline::Features features{.late = program.writes_depth};
  using enum pipeline::Kernel;
  std::vector kernels{Vertex, Tile};
  if (program.tessellation) kernels.insert(kernels.end(), {Hull, Domain});
  if (program.geometry) kernels.push_back(Geometry);
  for (const pipeline::Kernel kernel : kernels) {
    if (const auto error =
            find_compute_error(pipeline::kernel_source({kernel, &program, features}, {}))) {
      fail_unsupported(program.where, "this program does not translate to valid GLSL: " + *error);
    }
  }
}

}  // namespace impasto
