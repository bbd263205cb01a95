// Checks, without a device, that a program's stages give valid GLSL once they are put in kernels.
#include "compile.h"
#include "fail.h"
#include "impasto/renderer.h"
#include "kernel_source.h"

namespace impasto {

void validate_kernels(const Program& program) {
  const pipeline::Features features{.late = program.writes_depth};
  std::vector kernels{"vertex", "tile"};
  if (program.tessellation) kernels.insert(kernels.end(), {"hull", "domain"});
  if (program.geometry) kernels.push_back("geometry");
  for (const char* name : kernels) {
    const pipeline::KernelKey key{&pipeline::kernel_named(name), &program, features};
    if (const auto error = find_compute_error(pipeline::kernel_source(key, {}))) {
      fail_unsupported(program.where, "this program does not translate to valid GLSL: " + *error);
    }
  }
}

}  // namespace impasto
