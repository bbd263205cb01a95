// A frame's totals, its draw calls before and after batching, and the warnings from drawing it.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compiled.h"
#include "fail.h"
#include "impasto/analysis.h"

namespace impasto {

Totals totals_of(const Frame& frame, const Capture& capture) {
  Totals totals;
  const std::vector<const Draw*> draws = frame.draws();
  for (std::size_t i = 0; i < draws.size(); ++i) {
    for (std::size_t c = 0; c < kCounterCount && frame.is_output(*draws[i]); ++c)
      totals.counts[c] += capture.draws.at(i).counts[c];
  }
  totals.covered_pixels = std::ranges::count_if(capture.counts[Counter::Rasterized],
                                                [](std::uint32_t n) { return n > 0; });
  totals.overdraw = static_cast<double>(totals.counts[Counter::Shaded]) /
                    static_cast<double>(capture.pixel_count());
  for (const std::uint32_t shaded : capture.counts[Counter::Shaded])
    totals.max_overdraw = std::max(totals.max_overdraw, shaded);
  return totals;
}

std::vector<std::pair<std::string_view, double>> named_totals(const Totals& totals) {
  std::vector<std::pair<std::string_view, double>> named;
  for (std::size_t c = 0; c < kCounterCount; ++c)
    named.emplace_back(kCounterNames.at(c), totals.counts[c]);
  named.emplace_back("covered_pixels", totals.covered_pixels);
  named.emplace_back("overdraw", totals.overdraw);
  named.emplace_back("max_overdraw", totals.max_overdraw);
  return named;
}

Batching batching_of(const Frame& frame) {
  Batching batching;
  const Draw* previous = nullptr;
  // Unity sorts opaque draws by material too, so a batch need not be neighbours in Impasto's order.
  std::set<std::tuple<const Program*, const Bindings*, BatchMode>> opaque_batches;
  std::set<std::tuple<std::uint32_t, std::uint32_t, const Program*, std::optional<std::size_t>>>
      canvas_batches;
  for (const Step& step : frame.steps) {
    const auto* draw = std::get_if<Draw>(&step);
    if (draw != nullptr) {
      // A draw's own bindings are its object's; their parent is its material under one light.
      const bool same = previous != nullptr && previous->program == draw->program &&
                        previous->state == draw->state && previous->target == draw->target &&
                        previous->bindings.parent == draw->bindings.parent;
      const DrawLabel& label = draw->label;
      const BatchMode mode = label.batch_mode;
      const bool one_atlas = previous != nullptr && label.batch != 0 &&
                             label.batch == previous->label.batch &&
                             previous->program == draw->program &&
                             label.camera_number == previous->label.camera_number;
      bool joined =
          (same || one_atlas) && mode != BatchMode::None && mode == previous->label.batch_mode;
      if (mode == BatchMode::Canvas) {
        joined = !canvas_batches
                      .emplace(label.camera_number, label.batch, draw->program.get(), label.light)
                      .second;
      } else if (mode == BatchMode::Instanced) {
        joined = label.place_in_call > 0;
      } else if (mode > BatchMode::None && label.phase() <= Phase::Cutout) {
        joined |=
            !opaque_batches.emplace(draw->program.get(), draw->bindings.parent.get(), mode).second;
      }
      const std::uint32_t calls =
          draw->instance_values ? (draw->instances + kInstancesInCall - 1) / kInstancesInCall : 1;
      batching.before.draw_calls += calls;
      batching.before.state_changes += same ? 0 : 1;
      batching.after.draw_calls += joined ? 0 : calls;
      batching.after.state_changes += joined || same ? 0 : 1;
    }
    previous = draw;
  }
  return batching;
}

Diagnostics run_warnings(const Frame& frame, const Capture& capture) {
  Diagnostics warnings;
  if (!capture.fallback.empty()) warn(warnings, {}, capture.fallback, "device-fallback");
  const std::vector<const Draw*> draws = frame.draws();
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (const std::uint32_t dropped = capture.draws.at(i).invalid_triangles; dropped > 0) {
      warn(warnings, {},
           fmt::format("draw {} ('{}') dropped {} with a NaN or infinite position", i,
                       draws[i]->label.object,
                       dropped == 1 ? "a triangle" : fmt::format("{} triangles", dropped)),
           "invalid-position");
    }
    if (capture.draws[i].emitted_too_many) {
      warn(warnings, draws[i]->program->where,
           fmt::format("draw {} ('{}') lost the vertices that its geometry function appended past "
                       "[maxvertexcount]",
                       i, draws[i]->label.object),
           "max-vertex-count", "raise it to the most that one call can append");
    }
  }
  const RendererCounts& renderers = frame.accounting.renderers;
  if (renderers.culled > 0 && renderers.culled == renderers.active()) {
    warn(
        warnings, {},
        "no triangle covers a pixel: every object is outside the camera's view, or draws nothing",
        "nothing-visible",
        "point the camera at them; one that its shader moves into view needs 'bounds' that say so");
    return warnings;
  }
  if (draws.empty() || capture.counts[Counter::Rasterized].empty()) return warnings;
  const std::uint64_t covered = totals_of(frame, capture).covered_pixels;
  if (covered == 0) {
    warn(warnings, {}, "no triangle covers a pixel", "nothing-visible",
         "check that the camera faces the objects, and that they are not culled from behind or by "
         "a tessellation factor of 0");
  } else if (covered < capture.pixel_count() && capture.is_flat()) {
    warn(warnings, {}, "triangles cover pixels, but leave them the colour of the background",
         "nothing-visible",
         "check the materials' colours, blending and tests; 'impasto pixel' tells what happens at "
         "one");
  }
  return warnings;
}

}  // namespace impasto
