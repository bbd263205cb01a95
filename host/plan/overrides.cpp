#include "overrides.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"

namespace impasto {
namespace {

void apply(const StateOverride& given, Draw& draw) {
  RenderState& state = draw.state;
  state.cull = given.cull.value_or(state.cull);
  state.depth_test = given.depth_test.value_or(state.depth_test);
  state.depth_write = given.depth_write.value_or(state.depth_write);
  state.blend = given.blend.value_or(state.blend);
  state.stencil = given.stencil.value_or(state.stencil);
  state.color_mask = given.color_mask.value_or(state.color_mask);
  if (given.where.file.empty()) return;
  StateSource source = *draw.label.source;
  if (given.depth_test) source.depth_test = given.where;
  if (given.depth_write) source.depth_write = given.where;
  if (given.blend) source.blend = given.where;
  if (given.stencil) source.stencil = given.where;
  draw.label.source = std::make_shared<StateSource>(std::move(source));
}

}  // namespace

void apply_overrides(const StateOverrides& overrides, const PassRef& pass, Draw& draw) {
  if (const auto all = overrides.find(std::nullopt); all != overrides.end()) {
    StateOverride shared = all->second;
    if (pass.role == PassRole::Additive) {
      shared.blend.reset();
      shared.depth_write.reset();
    }
    apply(shared, draw);
  }
  if (const auto own = overrides.find(pass.index); own != overrides.end()) apply(own->second, draw);
}

void check_overrides(const Technique& technique, Diagnostics& diagnostics) {
  for (const auto& entry : technique.material().states) {
    const auto is_drawn = [&](const PassRef& pass) {
      return pass.index == entry.first &&
             (draws_color(pass.role) || pass.role == PassRole::Additive);
    };
    if (!entry.first || std::ranges::any_of(technique.passes(), is_drawn)) continue;
    warn(diagnostics, entry.second.where,
         fmt::format("'{}' has no colour pass {}, so the state for it is unused",
                     technique.material().name, *entry.first),
         "unused", "passes count from 0, as in a report");
  }
}

}  // namespace impasto
