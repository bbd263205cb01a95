// The answer to a request: all that the window shows.
#pragma once

#include "impasto/chart.h"
#include "impasto/plan.h"
#include "request.h"

namespace impasto::viewer {

struct DrawRow {
  DrawLabel label;
  RenderState state;
  std::string target;           ///< The target's name; empty for the frame's output.
  std::uint32_t triangles = 0;  ///< The mesh's primitives, of whatever kind.
  Counts counts{};
  Cost cost;
};

struct MaterialRow {
  MaterialKey key;
  std::vector<MaterialProperty> properties;
};

/// The counts of the whole frame, even if the picture stops at an earlier draw.
struct Figures {
  std::vector<DrawRow> draws;
  Totals totals;
  bool estimated = false;  ///< Scaled up from a draft.
};

/// Every fragment that reached one pixel.
struct History {
  glm::ivec2 pixel{0};
  ColorFormat format = ColorFormat::Rgba8;
  std::vector<FragmentRecord> fragments;
  /// Text on each fragment, and then on the pixel's final value.
  std::vector<std::string> accounts;
};

/// The picture in the viewport, with the notes that are laid over it.
struct Display {
  Chart chart;
  std::shared_ptr<const Capture> capture;  ///< What the chart maps; null for a difference.
  Source source = Source::Compute;         ///< `Compute` if the source asked for cannot be had.
  std::vector<std::string> notes;
  std::optional<std::string> refusal;  ///< Why the source is not the one asked for.
};

struct Shown {
  Request request;
  std::shared_ptr<const Display> display;
  glm::ivec2 size{1};  ///< Of the picture at full size, in pixels.
  int divisor = 1;     ///< A draft's sides are this many times smaller than `size`.
  float time = 0;
  Overview overview;  ///< With the camera that the input gives.
  std::shared_ptr<const Figures> figures;
  std::vector<MaterialRow> materials;
  Diagnostics findings;
  /// `ViewModel::annotate` adds these two after the picture, and never to a draft.
  std::shared_ptr<const History> history;
  std::optional<Totals> unedited;  ///< The totals without the edits, if there are edits.
};

}  // namespace impasto::viewer
