// The optimisations whose savings a report measures. docs/explain.md describes each.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "impasto/frame.h"

namespace impasto {

/// The first four are edits of a frame. The next two need the scene to be planned again, and the
/// last three are the ways of `cutout_alternatives`.
enum class Change : std::uint8_t {
  DepthPrepass,
  SortOpaque,
  CullBackFaces,
  DropUnchanged,
  DepthPrimingOn,
  DepthPrimingOff,
  AsCutout,
  AsAlphaToCoverage,
  AsBlended
};

/// The names in reports of the changes that `try_change` makes, in the order of `Change`.
inline constexpr std::array<std::string_view, 4> kChangeNames = {
    "depth-prepass", "sort-opaque", "cull-back-faces", "drop-unchanged"};

/// The name in reports of any change.
constexpr std::string_view name_of(Change change) {
  constexpr std::array<std::string_view, 5> kOthers = {"depth-priming-on", "depth-priming-off",
                                                       "as-cutout", "as-coverage", "as-blended"};
  const auto number = static_cast<std::size_t>(change);
  return number < kChangeNames.size() ? kChangeNames.at(number)
                                      : kOthers.at(number - kChangeNames.size());
}

/// A scene's frame with one of its settings changed.
struct ReplannedFrame {
  Change change = Change::DepthPrimingOn;
  Frame frame;
};

}  // namespace impasto
