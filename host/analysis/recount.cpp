#include "recount.h"

#include <set>

namespace impasto {

// Basic counting is quicker, but has kernels of its own for each program. A software driver spends
// longer compiling those than they save, unless the frame has many fragments.
Capture recount(Renderer& renderer, const Frame& edited, const Capture& drawn) {
  constexpr std::uint64_t kFragmentsWorthAKernel = 500'000;
  std::set<const Program*> programs;
  for (const Draw* draw : edited.draws()) programs.insert(draw->program.get());
  std::uint64_t fragments = 0;
  for (const DrawResult& draw : drawn.draws) fragments += draw.counts[Counter::Rasterized];
  const bool reuses =
      renderer.device().software && fragments < kFragmentsWorthAKernel * programs.size();
  return renderer.render(edited, {.count = reuses ? Counting::All : Counting::Basic});
}

}  // namespace impasto
