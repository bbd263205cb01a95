// Compares the compute backend's capture with the native one, within what drivers may differ by.
#include <algorithm>
#include <cmath>

#include "fail.h"
#include "impasto/analysis.h"
#include "pixels.h"

namespace impasto {
namespace {

constexpr double kColorSteps = 3;  // The tolerance for colour, in steps of 1/255.
// Two captures still match with this share of their pixels beyond the tolerance.
constexpr double kShareOfPixels = 0.001;

// How fast depth changes at a pixel, in steps for each pixel moved. On each axis the gentler side
// counts, so that the jump at a silhouette does not widen the tolerance.
double depth_slope(const Capture& capture, int x, int y) {
  const double here = capture.depth[capture.index(x, y)];
  const auto rise = [&](int nx, int ny) {
    const bool inside = nx >= 0 && ny >= 0 && nx < capture.width && ny < capture.height;
    return inside ? std::abs(capture.depth[capture.index(nx, ny)] - here) : HUGE_VAL;
  };
  const auto gentler = [](double a, double b) {
    return std::isfinite(std::min(a, b)) ? std::min(a, b) : 0;
  };
  return gentler(rise(x - 1, y), rise(x + 1, y)) + gentler(rise(x, y - 1), rise(x, y + 1));
}

// How far depth may differ at a pixel, in steps of 24 bits. docs/devices.md derives each term.
double depth_tolerance(const Capture& native, int x, int y) {
  constexpr double kSnappingShift = 1.0 / 128;  // Of a pixel: a driver may snap vertices first.
  const double slope = depth_slope(native, x, y);
  // The compute backend rounds as llvmpipe does, so their errors do not add up.
  if (native.renderer.starts_with("llvmpipe")) return 1 + slope * kSnappingShift;
  constexpr double kOwnError = 4.5, kDriversError = 6.5;
  const double rounding_shift = 8 * std::max(native.width, native.height) * 0x1p-24;
  return kOwnError + kDriversError + slope * (kSnappingShift + rounding_shift);
}

// Records one pixel's difference, and returns whether it is beyond the tolerance.
bool add_difference(Difference& difference, double amount, double tolerance) {
  difference.max = std::max(difference.max, amount);
  difference.differing += amount > tolerance ? 1 : 0;
  return amount > tolerance;
}

}  // namespace

Comparison compare(const Frame& frame, const Capture& compute, const Capture& native, bool exact) {
  if (compute.width != native.width || compute.height != native.height ||
      compute.format != native.format) {
    fail({}, "captures of different sizes or formats cannot be compared", "usage");
  }
  Comparison result{.passed_compute = totals_of(frame, compute).counts[Counter::SamplesPassed],
                    .passed_native = totals_of(frame, native).counts[Counter::SamplesPassed]};
  for (int y = 0; y < native.height; ++y) {
    for (int x = 0; x < native.width; ++x) {
      const std::size_t i = native.index(x, y);
      const double depth = std::abs(static_cast<double>(compute.depth[i]) - native.depth[i]);
      bool beyond =
          add_difference(result.color, color_difference(compute.color_at(i), native.color_at(i)),
                         exact ? 0 : kColorSteps);
      beyond |= add_difference(result.depth, depth,
                               exact || depth == 0 ? 0 : depth_tolerance(native, x, y));
      beyond |= add_difference(result.stencil, std::abs(compute.stencil[i] - native.stencil[i]), 0);
      result.beyond.push_back(beyond);
    }
  }
  const auto differing =
      static_cast<double>(std::count(result.beyond.begin(), result.beyond.end(), true));
  result.match = exact ? differing == 0 && compute.color == native.color &&
                             result.passed_compute == result.passed_native
                       : differing <= kShareOfPixels * static_cast<double>(native.pixel_count());
  return result;
}

}  // namespace impasto
