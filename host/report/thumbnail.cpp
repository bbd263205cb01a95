#include "thumbnail.h"

#include <stb_image_resize.h>

#include <algorithm>

#include "canvas.h"

namespace impasto {

OutputFile thumbnail_of(const Capture& capture, bool linear) {
  constexpr double kLongerSide = 240;
  const double scale = kLongerSide / std::max(capture.width, capture.height);
  const int width = std::max(static_cast<int>(capture.width * scale), 1),
            height = std::max(static_cast<int>(capture.height * scale), 1);
  Picture both = blank_picture(2 * width, height);
  int left = 0;
  for (const Picture& whole : {color_picture(capture, linear),
                               heatmap(capture, Counter::Shaded, {.top = kThumbnailTop})}) {
    // A heatmap's legend lies outside the capture's own size.
    stbir_resize_uint8(&whole.pixels[0].r, capture.width, capture.height, 3 * whole.width,
                       &both.at(left, 0).r, width, height, 3 * both.width, 3);
    left += width;
  }
  return {"thumbnail.png", encode_png(both)};
}

}  // namespace impasto
