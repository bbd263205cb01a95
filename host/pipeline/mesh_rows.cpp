#include "mesh_rows.h"

namespace impasto::pipeline {
namespace {

void write_level(const Footprints& footprints, GLuint texture, std::uint32_t level,
                 std::vector<Row>& rows) {
  const TextureBinding& binding = footprints.binding;
  const std::size_t width = std::max(binding.texture->width >> level, 1);
  const std::size_t height = std::max(binding.texture->height >> level, 1);
  std::vector<std::uint32_t> texels(width * height);
  glGetTextureImage(texture, static_cast<GLint>(level), GL_RGBA, GL_UNSIGNED_BYTE,
                    static_cast<GLsizei>(texels.size() * sizeof texels[0]), texels.data());
  const auto next = [](std::size_t at, std::size_t size, Wrap wrap) {
    return at + 1 < size ? at + 1 : wrap == Wrap::Clamp ? at : 0;
  };
  for (std::size_t y = 0; y < height; ++y) {
    const std::uint32_t* below = &texels[y * width];
    const std::uint32_t* above = &texels[next(y, height, binding.sampler.wrap_v) * width];
    Row* row = &rows[footprints.first_row_of(level) + y * footprints.stride()];
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t right = next(x, width, binding.sampler.wrap_u);
      row[x] = {below[x], below[right], above[x], above[right]};
    }
  }
}

}  // namespace

std::vector<Row> mesh_rows(const MeshPool& meshes, std::span<const Footprints> all,
                           gl::TextureStore& textures) {
  std::vector<Row> rows(meshes.size());
  meshes.write(rows);
  for (const Footprints& footprints : all) {
    const GLuint texture = textures.set({footprints.binding}).textures[0];
    for (std::uint32_t level = 0; level < footprints.levels(); ++level)
      write_level(footprints, texture, level, rows);
  }
  return rows;
}

}  // namespace impasto::pipeline
