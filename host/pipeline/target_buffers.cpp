#include "target_buffers.h"

#include <algorithm>
#include <bit>
#include <glm/packing.hpp>

#include "color.h"
#include "layout.h"

namespace impasto::pipeline {
namespace {

static_assert(layout::kCounters == kCounterCount && layout::kCounterPlanes == kPixelCounterCount &&
              layout::kBasicPlanes == kBasicCounterCount);

// A colour as the two words of an RGBA16F pixel, or as the one word of an 8-bit pixel twice.
std::array<std::uint32_t, 2> stored_color(glm::vec4 color, ColorFormat format) {
  if (format == ColorFormat::Rgba16F) {
    return {glm::packHalf2x16({color.r, color.g}), glm::packHalf2x16({color.b, color.a})};
  }
  std::uint32_t word = 0;
  for (int c = 0; c < 4; ++c) {
    if (format == ColorFormat::Srgb8 && c < 3)
      color[c] = static_cast<float>(linear_to_srgb(color[c]));
    word |= std::uint32_t{to_unorm8(color[c])} << 8 * c;
  }
  return {word, word};
}

}  // namespace

TargetBuffers::TargetBuffers(const Target& target, const Bands& bands, Counting counting)
    : target_(target),
      shape_(bands),
      planes_(counting == Counting::All
                  ? layout::kAllPlanes + (target.samples > 1 ? 2 * target.samples : 0)
              : counting == Counting::Basic ? layout::kBasicPlanes
                                            : 0) {
  const std::size_t pixels = bands.pixels();
  const std::size_t stored = pixels * (target.samples > 1 ? target.samples + 1 : 1);
  const int rows = static_cast<int>(bands.rows);
  for (int row = 0; row < target.height; row += rows) {
    bands_.push_back(
        {ViewedBuffer(stored * gl::pixel_format(target.format, Aspect::Color).bytes, GL_RGBA32UI),
         ViewedBuffer(stored * 4, GL_R32UI),
         ViewedBuffer(std::max<std::size_t>(pixels * planes_ * 4, sizeof(glm::uvec4)), GL_RGBA32UI),
         row, std::min(rows, target.height - row)});
  }
}

void TargetBuffers::offer(std::uint32_t band, KernelResources& resources) const {
  const Band& own = bands_[band];
  resources.set(Storage::Color, own.color.buffer);
  resources.set(Storage::Depth, own.depth.buffer);
  resources.set(Storage::Counts, own.counts.buffer);
  resources.set(BufferView::CountRows, own.counts.view);
  resources.set(BufferView::Depth, own.depth.view);
  resources.set(BufferView::ColorRows, own.color.view);
  resources.set(BufferView::DepthRows, own.depth_rows);
}

void TargetBuffers::clear(const Clear& clear) const {
  const std::array<std::uint32_t, 2> color = stored_color(clear.color, target_.format);
  const auto depth = static_cast<std::uint32_t>(std::lrint(clear.depth * 16777215.0));
  const std::uint32_t word = depth << 8 | clear.stencil;
  const bool wide = color[0] != color[1];
  const std::size_t color_bytes = gl::pixel_format(target_.format, Aspect::Color).bytes;
  const auto fill = [&](const Band& band, std::size_t first, std::size_t pixels) {
    if (!clear.keeps_color) {
      glClearNamedBufferSubData(band.color.buffer.get(), wide ? GL_RG32UI : GL_R32UI,
                                first * color_bytes, pixels * color_bytes,
                                wide ? GL_RG_INTEGER : GL_RED_INTEGER, GL_UNSIGNED_INT,
                                color.data());
    }
    glClearNamedBufferSubData(band.depth.buffer.get(), GL_R32UI, first * sizeof word,
                              pixels * sizeof word, GL_RED_INTEGER, GL_UNSIGNED_INT, &word);
  };
  for (const Band& band : bands_) {
    if (!clear.rect) {
      fill(band, 0, std::size_t{shape_.pixels()} * target_.samples);
      continue;
    }
    // A band's rows run from the bottom up, and a rectangle's from the top down.
    const int bottom = target_.height - clear.rect->y - clear.rect->height - band.first_row;
    for (int row = std::max(bottom, 0); row < std::min(bottom + clear.rect->height, band.rows);
         ++row) {
      for (std::size_t s = 0; s < static_cast<std::size_t>(target_.samples); ++s)
        fill(band, s * shape_.pixels() + std::size_t{shape_.stride} * row + clear.rect->x,
             clear.rect->width);
    }
  }
}

void TargetBuffers::zero_planes(std::uint32_t first, std::uint32_t end) const {
  const std::size_t pixels = shape_.pixels();
  for (const Band& band : bands_)
    gl::zero_words(band.counts.buffer, first * pixels, (end - first) * pixels);
}

void TargetBuffers::clear_all_but_buried() const {
  zero_planes(0, layout::kBuriedPlane);
  if (target_.samples > 1) zero_planes(layout::kSamplePlanes + target_.samples, planes_);
}

void TargetBuffers::copy_to(GLuint texture, Aspect aspect, std::uint32_t plane) const {
  const gl::PixelFormat format = gl::pixel_format(target_.format, aspect);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(shape_.stride));
  for (const Band& band : bands_) {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER,
                 (aspect == Aspect::Color ? band.color.buffer : band.depth.buffer).get());
    glTextureSubImage2D(texture, 0, 0, band.first_row, target_.width, band.rows, format.layout,
                        format.type,
                        std::bit_cast<const void*>(format.bytes * shape_.pixels() * plane));
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

Capture TargetBuffers::read() const {
  Capture capture = gl::blank_capture(target_);
  const std::size_t stride = shape_.stride;
  const std::size_t plane_bytes = shape_.pixels() * sizeof(std::uint32_t);
  const std::size_t color_bytes = gl::pixel_format(target_.format, Aspect::Color).bytes;
  for (const Band& band : bands_) {
    const gl::ReadBack colors(band.color.buffer, 0, shape_.pixels() * color_bytes);
    const gl::ReadBack words(band.depth.buffer, 0, plane_bytes);
    for (int row = 0; row < band.rows; ++row) {
      gl::capture_row(capture, band.first_row + row,
                      colors.as<std::uint8_t>() + row * stride * color_bytes,
                      words.as<std::uint32_t>() + row * stride);
    }
  }
  for (std::size_t counter = 0; counter < std::min(planes_, layout::kCounterPlanes); ++counter) {
    std::vector<std::uint32_t>& plane = capture.counts[counter];
    plane.reserve(capture.pixel_count());
    for (std::size_t i = bands_.size(); i-- > 0;) {
      const gl::ReadBack counts(bands_[i].counts.buffer, counter * plane_bytes, plane_bytes);
      for (int row = bands_[i].rows - 1; row >= 0; --row) {
        const std::uint32_t* first = counts.as<std::uint32_t>() + row * stride;
        plane.insert(plane.end(), first, first + target_.width);
      }
    }
  }
  return capture;
}

}  // namespace impasto::pipeline
