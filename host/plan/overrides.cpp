#include "overrides.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "state_table.h"

namespace impasto {

void apply_override(const StateOverride& given, Draw& draw) {
  if (given == StateOverride{}) return;
  StateSource source = *draw.label.source;
  for_each_overridable_state([&](const auto& entry) {
    const auto& value = given.*entry.override_member;
    if (!value) return;
    draw.state.*entry.member = *value;
    if (entry.source_member != nullptr) source.*entry.source_member = given.where;
  });
  // An override made in code has no place in a file, so findings go on pointing into the shader.
  if (!given.where.file.empty())
    draw.label.source = std::make_shared<StateSource>(std::move(source));
}

void apply_overrides(const StateOverrides& overrides, const PassRef& pass, Draw& draw) {
  if (const auto all = overrides.find(std::nullopt); all != overrides.end()) {
    StateOverride shared = all->second;
    if (pass.role == PassRole::Additive) {
      shared.blend.reset();
      shared.depth_write.reset();
    }
    apply_override(shared, draw);
  }
  if (const auto own = overrides.find(pass.index); own != overrides.end())
    apply_override(own->second, draw);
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
