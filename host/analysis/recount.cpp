#include "recount.h"

#include <set>

namespace impasto {

// Fewer counters are quicker, but have kernels of their own for each program. A software driver
// spends longer compiling those than they save, unless the frame has many fragments.
bool reuses_kernels(const Renderer& renderer, const Frame& frame, const Capture& drawn) {
  constexpr std::uint64_t kFragmentsWorthAKernel = 500'000;
  std::set<const Program*> programs;
  for (const Draw* draw : frame.draws()) programs.insert(draw->program.get());
  std::uint64_t fragments = 0;
  for (const DrawResult& draw : drawn.draws) fragments += draw.counts[Counter::Rasterized];
  return renderer.device().software && !drawn.counts[Counter::Hidden].empty() &&
         fragments < kFragmentsWorthAKernel * programs.size();
}

Capture recount(Renderer& renderer, const Frame& edited, const Capture& drawn) {
  return renderer.render(
      edited, {.count = reuses_kernels(renderer, edited, drawn) ? Counting::All : Counting::Basic});
}

}  // namespace impasto
