#include "checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "reference.h"

namespace impasto::test {

Renderer& renderer() {
  static Renderer shared({.debug = true});
  return shared;
}

bool on_llvmpipe() { return renderer().device().renderer.starts_with("llvmpipe"); }

testing::AssertionResult same_pixels(const Capture& actual, const Capture& expected) {
  if (actual.width != expected.width || actual.color.size() != expected.color.size()) {
    return testing::AssertionFailure() << "the sizes differ";
  }
  const std::size_t bytes = expected.color.size() / expected.pixel_count();
  const auto color = [&](const Capture& c, std::size_t i) {
    return std::span(&c.color[i * bytes], bytes);
  };
  const auto describe = [&](const Capture& c, std::size_t i) {
    return fmt::format("colour {} depth {} stencil {}", fmt::join(color(c, i), " "), c.depth[i],
                       c.stencil[i]);
  };
  if (actual.color == expected.color && actual.depth == expected.depth &&
      actual.stencil == expected.stencil) {
    return testing::AssertionSuccess();
  }
  std::size_t i = 0;
  while (std::ranges::equal(color(actual, i), color(expected, i)) &&
         actual.depth[i] == expected.depth[i] && actual.stencil[i] == expected.stencil[i]) {
    ++i;
  }
  return testing::AssertionFailure()
         << fmt::format("pixel ({}, {}) has {}, and should have {}", i % actual.width,
                        i / actual.width, describe(actual, i), describe(expected, i));
}

testing::AssertionResult same_counts(const Capture& actual, const Capture& expected) {
  for (std::size_t counter = 0; counter < kCounterCount; ++counter) {
    const auto [found, wanted] =
        std::ranges::mismatch(actual.counts[counter], expected.counts[counter]);
    if (actual.counts[counter].size() != expected.counts[counter].size()) {
      return testing::AssertionFailure() << kCounterNames[counter] << " was not counted";
    }
    if (found == actual.counts[counter].end()) continue;
    const auto i = found - actual.counts[counter].begin();
    return testing::AssertionFailure()
           << fmt::format("pixel ({}, {}) has {} = {}, and should have {}", i % actual.width,
                          i / actual.width, kCounterNames[counter], *found, *wanted);
  }
  for (std::size_t i = 0; i < expected.draws.size(); ++i) {
    const DrawResult& found = actual.draws.at(i);
    const DrawResult& wanted = expected.draws[i];
    if (found.counts == wanted.counts && found.invalid_triangles == wanted.invalid_triangles)
      continue;
    return testing::AssertionFailure()
           << fmt::format("draw {} counts {} with {} invalid, and should count {} with {}", i,
                          fmt::join(found.counts, " "), found.invalid_triangles,
                          fmt::join(wanted.counts, " "), wanted.invalid_triangles);
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult matches_reference(const FlatScene& scene, RenderOptions options) {
  const Counting counted = options.count == Counting::None ? Counting::All : options.count;
  const Capture expected =
      render_reference(scene, {.count = counted, .arithmetic = options.arithmetic});
  const Frame frame = to_frame(scene);
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
    for (const bool count : {false, true}) {
      options.merge = path;
      options.count = count ? counted : Counting::None;
      const Capture actual = renderer().render(frame, options);
      testing::AssertionResult result = same_pixels(actual, expected);
      if (result && count) result = same_counts(actual, expected);
      if (!result)
        return result << (path == MergePath::Tiled ? " (tiled" : " (atomic")
                      << (count ? ", counted)" : ")");
    }
  }
  return testing::AssertionSuccess();
}

std::array<int, 4> rgba(const Capture& capture, int x, int y) {
  const std::uint8_t* bytes = &capture.color.at(capture.index(x, y) * 4);
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

Diagnostic error_from(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.diagnostic();
  }
  return {.message = "no error"};
}

}  // namespace impasto::test
