// The answer to a request: all that the window shows.
#pragma once

#include "impasto/chart.h"
#include "impasto/plan.h"
#include "request.h"

namespace impasto::viewer {

struct DrawRow {
  DrawLabel label;
  RenderState state;
  std::string target;  ///< Empty for the camera's.
  std::uint32_t triangles = 0;
  Counts counts{};
  Cost cost;
};

struct MaterialRow {
  MaterialKey key;
  std::vector<MaterialProperty> properties;
};

/// Of the whole frame, wherever the picture stops.
struct Figures {
  std::vector<DrawRow> draws;
  Totals totals;
  bool estimated = false;  ///< Scaled up from a draft.
};

struct History {
  glm::ivec2 pixel{0};
  ColorFormat format = ColorFormat::Rgba8;
  std::vector<FragmentRecord> fragments;
  std::vector<std::string> accounts;  ///< One for each fragment, then one of the pixel.
};

struct Display {
  Chart chart;
  std::shared_ptr<const Capture> capture;  ///< What the chart maps; null for a difference.
  Source source = Source::Compute;         ///< Compute, where the one asked for cannot be had.
  std::vector<std::string> notes;
  std::optional<std::string> refusal;  ///< Why the source is not the one asked for.
};

struct Shown {
  Request request;
  std::shared_ptr<const Display> display;
  glm::ivec2 size{1};  ///< Of the picture, when it is no draft.
  int divisor = 1;     ///< How many times smaller the picture is than that.
  float time = 0;
  Overview overview;  ///< With the camera that the input gives.
  std::shared_ptr<const Figures> figures;
  std::vector<MaterialRow> materials;
  Diagnostics findings;
  /// These two come after the picture, and never with a draft.
  std::shared_ptr<const History> history;
  std::optional<Totals> unedited;
};

}  // namespace impasto::viewer
