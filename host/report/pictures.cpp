// A capture's colour, masks and comparisons as pictures, and the PNG encoder.
#include <stb_image_write.h>

#include <algorithm>
#include <glm/common.hpp>

#include "canvas.h"
#include "color.h"
#include "fail.h"

namespace impasto {

Picture color_picture(const Capture& capture, bool linear) {
  const bool encode = linear && capture.format == ColorFormat::Rgba16F;
  Picture picture = blank_picture(capture.width, capture.height);
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    const glm::vec4 color = capture.color_at(i);
    for (int c = 0; c < 3; ++c)
      picture.pixels[i][c] =
          to_unorm8(encode ? static_cast<float>(linear_to_srgb(color[c])) : color[c]);
  }
  return picture;
}

Picture mask_picture(const std::vector<bool>& mask, int width) {
  Picture picture = blank_picture(width, static_cast<int>(mask.size() / width));
  std::ranges::transform(mask, picture.pixels.begin(), [](bool on) { return Rgb(on ? 255 : 0); });
  return picture;
}

Picture comparison_picture(const Capture& compute, const Capture& native,
                           const Comparison& comparison, bool linear) {
  constexpr int kGain = 32;
  constexpr Rgb kBeyond{255, 0, 255};
  std::array<Picture, 3> parts = {color_picture(compute, linear), color_picture(native, linear),
                                  blank_picture(native.width, native.height)};
  for (std::size_t i = 0; i < native.pixel_count(); ++i) {
    const glm::ivec3 change =
        glm::abs(glm::ivec3(parts[0].pixels[i]) - glm::ivec3(parts[1].pixels[i]));
    parts[2].pixels[i] = comparison.beyond[i] ? kBeyond : Rgb(glm::min(change * kGain, 255));
  }
  const std::array<std::string_view, 3> captions = {
      "compute", "native", "difference x32; magenta is beyond the tolerance"};
  const int size = std::max(native.width / 40, 12);
  const int column = std::max(native.width, text_width(captions[2], size) + size);
  Picture picture = blank_picture(column * 3, native.height + size * 2);
  for (int i = 0; i < 3; ++i) {
    paste(picture, parts.at(i), column * i, 0);
    write_text(picture, captions.at(i), column * i + size / 2, native.height + size / 2, size);
  }
  return picture;
}

std::string encode_png(const Picture& picture) {
  constexpr std::size_t kMostPixels = 700'000'000;  // The encoder counts bytes in an int.
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
  };
  if (picture.pixels.size() > kMostPixels ||
      stbi_write_png_to_func(append, &bytes, picture.width, picture.height, 3,
                             picture.pixels.data(), 0) == 0) {
    fail({}, "the picture is too large to write as a PNG", "limit");
  }
  return bytes;
}

}  // namespace impasto
