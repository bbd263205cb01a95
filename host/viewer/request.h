// What the window asks to see. It is a plain value, so an equal one needs no drawing.
#pragma once

#include "impasto/capture.h"
#include "impasto/edit.h"

namespace impasto::viewer {

/// Finds a material again after a reload, which may have moved it.
struct MaterialKey {
  std::string name;
  int namesakes = 0;  ///< How many earlier materials have the same name.
  auto operator<=>(const MaterialKey&) const = default;
};

/// The user's changes to the scene, each of which needs a new frame. Whatever is absent is as the
/// input has it.
struct Setup {
  std::optional<Camera> camera;
  std::optional<float> time;
  std::map<MaterialKey, MaterialEdit> edits;
  bool operator==(const Setup&) const = default;
};

/// Which buffer or analysis is shown.
enum class Channel : std::uint8_t { Color, Depth, Stencil, Heatmap, SortErrors };
/// Which backend's result is shown: one, both on either side of a split, or their difference.
enum class Source : std::uint8_t { Compute, Native, Split, Difference };

/// How the frame is shown.
struct Look {
  Channel channel = Channel::Color;
  Source source = Source::Compute;
  Counter counter = Counter::Shaded;
  std::optional<std::uint32_t> top;  ///< This and `overlay` are as in `HeatmapOptions`.
  bool overlay = false;
  float split = 0.5F;                    ///< The share of the width that compute has.
  std::optional<std::size_t> last_draw;  ///< The picture stops after this draw; absent for all.
  bool operator==(const Look&) const = default;
};

struct Request {
  Setup setup;
  Look look;
  std::optional<glm::ivec2> pixel;  ///< The pixel whose history is wanted.
  bool draft = false;  ///< More requests will follow at once, so a smaller picture will do.
  int reloads = 0;     ///< A new number reads the files again, changed or not.
  bool operator==(const Request&) const = default;
};

}  // namespace impasto::viewer
