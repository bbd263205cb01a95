#include "mismatch.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace impasto::reference {

Mismatch pixel_mismatch(const Capture& actual, const Capture& expected, int color_steps) {
  if (actual.width != expected.width || actual.color.size() != expected.color.size())
    return "the sizes differ";
  if (actual.color == expected.color && actual.depth == expected.depth &&
      actual.stencil == expected.stencil) {
    return {};
  }
  const std::size_t bytes = expected.color.size() / expected.pixel_count();
  const auto color = [&](const Capture& c, std::size_t i) {
    return std::span(&c.color[i * bytes], bytes);
  };
  const auto describe = [&](const Capture& c, std::size_t i) {
    return fmt::format("colour {} depth {} stencil {}", fmt::join(color(c, i), " "), c.depth[i],
                       c.stencil[i]);
  };
  const auto near = [&](int a, int b) { return std::abs(a - b) <= color_steps; };
  for (std::size_t i = 0; i < expected.pixel_count(); ++i) {
    if (std::ranges::equal(color(actual, i), color(expected, i), near) &&
        actual.depth[i] == expected.depth[i] && actual.stencil[i] == expected.stencil[i])
      continue;
    return fmt::format("pixel ({}, {}) has {}, and should have {}", i % actual.width,
                       i / actual.width, describe(actual, i), describe(expected, i));
  }
  return {};
}

Mismatch count_mismatch(const Capture& actual, const Capture& expected) {
  for (std::size_t counter = 0; counter < kCounterCount; ++counter) {
    if (actual.counts[counter].size() != expected.counts[counter].size())
      return fmt::format("{} was not counted", kCounterNames[counter]);
    const auto [found, wanted] =
        std::ranges::mismatch(actual.counts[counter], expected.counts[counter]);
    if (found == actual.counts[counter].end()) continue;
    const auto i = found - actual.counts[counter].begin();
    return fmt::format("pixel ({}, {}) has {} = {}, and should have {}", i % actual.width,
                       i / actual.width, kCounterNames[counter], *found, *wanted);
  }
  for (std::size_t i = 0; i < expected.draws.size(); ++i) {
    const DrawResult& found = actual.draws.at(i);
    const DrawResult& wanted = expected.draws[i];
    if (found.counts == wanted.counts && found.invalid_triangles == wanted.invalid_triangles)
      continue;
    return fmt::format("draw {} counts {} with {} invalid, and should count {} with {}", i,
                       fmt::join(found.counts, " "), found.invalid_triangles,
                       fmt::join(wanted.counts, " "), wanted.invalid_triangles);
  }
  return {};
}

}  // namespace impasto::reference
