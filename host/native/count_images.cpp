#include "count_images.h"

#include "native_source.h"

namespace impasto {

CountImages::CountImages(const std::vector<Target>& targets) {
  for (const Target& target : targets) {
    glTextureStorage3D(images_.emplace_back(gl::make_texture(GL_TEXTURE_2D_ARRAY)).get(), 1,
                       GL_R32UI, target.width, target.height, kCountLayers.size());
    gl::check_memory();
  }
}

void CountImages::clear() const {
  glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
  for (const gl::Texture& image : images_)
    glClearTexImage(image.get(), 0, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

void CountImages::bind(std::uint32_t target) const {
  glBindImageTexture(0, images_[target].get(), 0, GL_TRUE, 0, GL_READ_WRITE, GL_R32UI);
}

void CountImages::read(std::uint32_t target, Capture& capture) const {
  glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
  for (std::size_t layer = 0; layer < kCountLayers.size(); ++layer) {
    auto& plane = capture.counts.at(static_cast<std::size_t>(kCountLayers.at(layer)));
    plane.resize(capture.pixel_count());
    for (int row = 0; row < capture.height; ++row) {
      glGetTextureSubImage(images_[target].get(), 0, 0, row, static_cast<GLint>(layer),
                           capture.width, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, capture.width * 4,
                           &plane[capture.index(0, capture.height - 1 - row)]);
    }
  }
}

}  // namespace impasto
