// A what-if edits a copy of the frame and draws it again, to measure what the change would save.
// Each edit returns whether it changed anything.
#include <algorithm>
#include <cmath>
#include <utility>

#include "draw_rules.h"
#include "impasto/explain.h"
#include "pixels.h"
#include "recount.h"

namespace impasto {
namespace {

// Whether the draw hides what is behind it, and depends on other draws only through depth. Such
// draws can be reordered.
bool is_solid(const Frame& frame, const Draw& draw) {
  const RenderState& state = draw.state;
  return frame.is_output(draw) && !draw.after_resolve && draw.label.phase() <= Phase::Cutout &&
         replaces_color(state) && state.depth_write &&
         (state.depth_test == Compare::Less || state.depth_test == Compare::LEqual) &&
         !state.stencil.tests() && !state.stencil.writes();
}

// Puts a depth-only copy of each solid draw ahead of the first solid draw, but never across a clear
// or a copy. Cut-outs get none: they must be shaded to find their depth, so a prepass would only
// repeat that work.
bool add_depth_prepass(Frame& frame) {
  std::vector<Step> steps;
  std::vector<Step> held;  // Draws that wait until the prepass is complete.
  bool changed = false;
  const auto release = [&] {
    std::ranges::move(std::exchange(held, {}), std::back_inserter(steps));
  };
  for (Step& step : frame.steps) {
    auto* draw = std::get_if<Draw>(&step);
    if (draw == nullptr) release();
    const bool primes = draw != nullptr && is_solid(frame, *draw) && may_pend(*draw);
    if (primes) {
      std::get<Draw>(steps.emplace_back(*draw)).state.color_mask = 0;
      draw->state.depth_test = Compare::LEqual;
      changed = true;
    }
    (primes || !held.empty() ? held : steps).push_back(std::move(step));
  }
  release();
  frame.steps = std::move(steps);
  return changed;
}

// Sorts solid objects front to back, with cut-outs after the others. An object's passes move
// together, and never past a step that is not solid.
bool sort_opaque(Frame& frame) {
  struct Place {
    std::size_t stretch;  // A run of solid draws, or one other step. No step leaves its stretch.
    bool cut_out;
    float distance;
    std::size_t step;
    auto operator<=>(const Place&) const = default;
  };
  std::vector<Place> places;
  const Draw* leader = nullptr;  // The solid first pass of the current object.
  std::size_t stretch = 0;
  for (const Step& step : frame.steps) {
    const auto* draw = std::get_if<Draw>(&step);
    const bool follows = draw != nullptr && leader != nullptr && frame.is_output(*draw) &&
                         draw->label.pass > leader->label.pass &&
                         draw->label.instance == leader->label.instance &&
                         draw->label.material == leader->label.material;
    if (!follows) leader = draw != nullptr && is_solid(frame, *draw) ? draw : nullptr;
    if (leader != nullptr) {
      places.push_back({stretch, leader->label.phase() == Phase::Cutout,
                        std::isfinite(leader->label.distance) ? leader->label.distance : 0,
                        places.size()});
    } else {
      places.push_back({stretch + 1, false, 0, places.size()});
      stretch += 2;
    }
  }
  if (std::is_sorted(places.begin(), places.end())) return false;
  std::sort(places.begin(), places.end());
  std::vector<Step> steps;
  for (const Place& place : places) steps.push_back(std::move(frame.steps[place.step]));
  frame.steps = std::move(steps);
  return true;
}

bool cull_back_faces(Frame& frame) {
  bool changed = false;
  for (Step& step : frame.steps) {
    auto* draw = std::get_if<Draw>(&step);
    if (draw == nullptr || !frame.is_output(*draw) || draw->state.cull != Cull::Off) continue;
    draw->state.cull = Cull::Back;
    changed = true;
  }
  return changed;
}

// The shaded fragments that changed no bit. Removing them affects no other fragment, so the frame
// need not be drawn again.
std::uint64_t shaded_in_vain(const Frame& frame, const Capture& drawn) {
  const std::vector<const Draw*> draws = frame.draws();
  std::uint64_t fragments = 0;
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (frame.is_output(*draws[i]) && needs_shading(*draws[i]))
      fragments += drawn.draws.at(i).counts[Counter::Unchanged];
  }
  return fragments;
}

}  // namespace

WhatIf try_change(Renderer& renderer, const Frame& frame, const Capture& drawn, Change change) {
  const std::uint64_t shaded = totals_of(frame, drawn).counts[Counter::Shaded];
  if (change == Change::DropUnchanged) return {change, shaded - shaded_in_vain(frame, drawn)};
  constexpr std::array kEdits = {add_depth_prepass, sort_opaque, cull_back_faces};
  Frame edited = frame;
  if (!kEdits.at(static_cast<std::size_t>(change))(edited)) return {change, shaded};
  return try_change(renderer, drawn, {change, std::move(edited)});
}

WhatIf try_change(Renderer& renderer, const Capture& drawn, const ReplannedFrame& replanned) {
  const auto& [change, edited] = replanned;
  const Capture capture = recount(renderer, edited, drawn);
  const std::vector<bool> changed = changed_pixels(drawn, capture, 0);
  return {change, totals_of(edited, capture).counts[Counter::Shaded],
          static_cast<std::uint64_t>(std::count(changed.begin(), changed.end(), true))};
}

bool keeps_picture(const WhatIf& what_if, const Capture& drawn) {
  return what_if.changed_pixels * 1000 <= drawn.pixel_count();
}

const WhatIf* best_what_if(const Analysis& analysis) {
  const WhatIf* best = nullptr;
  for (const WhatIf& what_if : analysis.what_ifs) {
    if (keeps_picture(what_if, analysis.capture) &&
        what_if.shaded < (best != nullptr ? best->shaded : analysis.totals.counts[Counter::Shaded]))
      best = &what_if;
  }
  return best;
}

}  // namespace impasto
