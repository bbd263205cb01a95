// What a particle's vertices carry in their UV sets: the frame of its flipbook, and Unity's custom
// vertex streams.
#pragma once

#include "simulation.h"

namespace impasto {

/// The values for one particle's vertices.
class ParticleStreams {
 public:
  /// `mesh_index` says which of the renderer's meshes the particle has.
  ParticleStreams(const ParticleSystem& system, const Particle& particle, std::size_t mesh_index);

  /// Appends a vertex to the mesh's UV sets. `uv` is its place in the particle's own picture.
  void append(glm::vec2 uv, std::uint32_t vertex, Mesh& mesh) const;

 private:
  /// A place in one frame of the flipbook, as a place in the whole texture.
  glm::vec2 in_frame(glm::vec2 uv, int frames_ahead) const;
  /// The value of one of Unity's streams, and how many numbers it takes.
  std::pair<glm::vec4, int> value_of(int stream, glm::vec2 uv, std::uint32_t vertex) const;
  glm::vec4 custom_data(std::size_t index) const;

  const ParticleSystem& system_;
  const Particle& particle_;
  glm::ivec2 tiles_{1};
  int first_frame_ = 0, frames_ = 1;  ///< The range of the sheet that it plays.
  float frame_ = 0;                   ///< Within that range. Its fraction leads to the next.
  glm::bvec2 flipped_{false};
};

}  // namespace impasto
