#include "os_memory.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace impasto {

void prefer_large_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t kLargePage = 2 << 20;
  // Only the whole, aligned 2 MiB pages inside the range can be large ones.
  if (std::align(kLargePage, kLargePage, data, bytes) != nullptr)
    madvise(data, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
#endif
}

}  // namespace impasto
