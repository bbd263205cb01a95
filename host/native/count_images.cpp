#include "count_images.h"

#include <algorithm>

namespace impasto {

std::optional<int> CountImages::layer_for(const std::set<Counter>& counters) {
  if (counters.empty()) return {};
  auto found = std::ranges::find(layers_, counters);
  if (found == layers_.end()) found = layers_.insert(found, counters);
  return static_cast<int>(found - layers_.begin());
}

void CountImages::allocate(const std::vector<Target>& targets) {
  for (const Target& target : targets) {
    glTextureStorage3D(images_.emplace_back(gl::make_texture(GL_TEXTURE_2D_ARRAY)).get(), 1,
                       GL_R32UI, target.width, target.height,
                       std::max(static_cast<GLsizei>(layers_.size()), 1));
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
  for (const Counter counter : {Counter::Rasterized, Counter::Shaded, Counter::Passed})
    capture.counts[counter].resize(capture.pixel_count());
  std::vector<std::uint32_t> words(capture.width);
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    for (int row = 0; row < capture.height; ++row) {
      glGetTextureSubImage(images_[target].get(), 0, 0, row, static_cast<GLint>(layer),
                           capture.width, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, capture.width * 4,
                           words.data());
      for (const Counter counter : layers_[layer]) {
        std::uint32_t* sums = &capture.counts[counter][capture.index(0, capture.height - 1 - row)];
        std::transform(words.begin(), words.end(), sums, sums, std::plus());
      }
    }
  }
}

}  // namespace impasto
