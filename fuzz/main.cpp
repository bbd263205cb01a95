// libFuzzer's entry. IMPASTO_FUZZ_TARGET names the seed whose place the input takes.
#include <cstdint>
#include <cstdlib>

#include "targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const kTarget = std::getenv("IMPASTO_FUZZ_TARGET");
  static const impasto::fuzz::Project kProject(kTarget != nullptr ? kTarget : "scene.yaml");
  kProject.load({reinterpret_cast<const char*>(data), size});
  return 0;
}
