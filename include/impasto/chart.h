// Turns a capture's buffers into false-colour pictures. The legend is kept apart from the picture,
// so that a window can lay it out itself.
#pragma once

#include "impasto/report.h"

namespace impasto {

/// One entry of a legend.
struct Swatch {
  Rgb color{0};
  std::string label;
};

struct Chart {
  Picture picture;  ///< Of the capture's size.
  std::string caption;
  std::vector<Swatch> legend;
};

/// The heatmap of one counter. Throws `Error` if the capture does not have it for each pixel.
Chart heat_chart(const Capture& capture, Counter counter, const HeatmapOptions& options = {});

/// Any counts, one for each pixel, in a heatmap's colours. `top` is as in `HeatmapOptions`.
/// `counts` must not be empty.
Chart count_chart(std::span<const std::uint32_t> counts, int width,
                  std::optional<std::uint32_t> top = {});

/// From white for the nearest pixel to dark grey for the farthest, evenly in distance along the
/// camera's view. The far plane is black. With no camera, the legend gives depths from 0 to 1.
Chart depth_chart(const Capture& capture, const std::optional<Camera>& camera);

/// Each value has a colour of its own, the same in every frame. 0 is black.
Chart stencil_chart(const Capture& capture);

/// The errors in magenta, over the picture in grey. `linear` is as for `color_picture`.
Chart sort_error_chart(const Capture& drawn, const SortErrors& errors, bool linear = false);

/// The picture at the top left, above its caption and legend if it has either.
Picture with_legend(const Chart& chart);

/// The bytes of the TrueType font that captions use. They last as long as the program.
std::string_view picture_font();

}  // namespace impasto
