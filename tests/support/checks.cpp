#include "checks.h"

#include "mismatch.h"
#include "reference.h"

namespace impasto::test {

Renderer& renderer() {
  static Renderer shared(
      {.debug = true, .compile_threads = 1});  // Other tests have the other cores.
  return shared;
}

bool on_llvmpipe() { return renderer().device().renderer.starts_with("llvmpipe"); }

testing::AssertionResult same_pixels(const Capture& actual, const Capture& expected) {
  const Mismatch found = pixel_mismatch(actual, expected);
  return testing::AssertionResult(!found) << found.value_or("");
}

testing::AssertionResult same_counts(const Capture& actual, const Capture& expected) {
  const Mismatch found = count_mismatch(actual, expected);
  return testing::AssertionResult(!found) << found.value_or("");
}

testing::AssertionResult matches_reference(const FlatScene& scene, RenderOptions options) {
  const Counting counted = options.count == Counting::None ? Counting::All : options.count;
  const Capture expected =
      render_reference(scene, {.count = counted, .arithmetic = options.arithmetic});
  const Frame frame = to_frame(scene);
  const std::optional<Shapes> asked = options.shapes;
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
    for (const bool count : {false, true}) {
      options.merge = path;
      options.count = count ? counted : Counting::None;
      // As in use: a job has the device's own shapes, and an analysis the quick ones.
      options.shapes = asked || options.count == Counting::All ? asked : renderer().shapes();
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
