#include "fail.h"
#include "hlsl.h"
#include "impasto/renderer.h"
#include "kernel_source.h"

namespace impasto {

void validate_kernels(const Program& program) {
  const pipeline::Features features{.late = program.writes_depth};
  for (const pipeline::Kernel kernel : {pipeline::Kernel::Vertex, pipeline::Kernel::Tile}) {
    if (const auto error =
            find_compute_error(pipeline::kernel_source({kernel, &program, features}, {}))) {
      fail_unsupported(program.where, "this program does not translate to valid GLSL: " + *error);
    }
  }
}

}  // namespace impasto
