// A frame's draws and meshes as rows for the kernels; compute/layout.h describes them.
#pragma once

#include <glm/vec4.hpp>
#include <map>
#include <span>
#include <vector>

#include "runs.h"

namespace impasto::pipeline {

using Row = glm::uvec4;

/// Lays out the mesh buffer: each mesh's primitives, and those of its attributes that some program
/// reads. A mesh that several draws share is stored once. The values of instances follow, and
/// room for the footprints of textures comes first.
class MeshPool {
 public:
  explicit MeshPool(const RunPlan& plan);

  std::uint32_t primitive_row(const Mesh& mesh) const { return primitives_.at(&mesh); }
  /// The word that a slice holds for the attribute: its first row or, if the mesh lacks it, the row
  /// of its default value with `kConstantAttribute` set.
  std::uint32_t stream_word(const Mesh& mesh, Attribute attribute) const;
  /// Where an instanced draw's `pack_instances` lie.
  std::uint32_t instance_row(const Draw& draw) const { return instances_.at(&draw); }
  std::uint64_t size() const { return size_; }  ///< In rows.
  void write(std::span<Row> rows) const;

 private:
  std::map<const Mesh*, std::uint32_t> primitives_;
  std::map<const std::vector<glm::vec4>*, std::uint32_t> streams_;
  std::map<const Draw*, std::uint32_t> instances_;
  std::uint64_t size_ = kAttributeCount;  // The attributes' default values come first.
};

/// The raster, blend, stencil operation and stencil value words.
Row state_row(const PlannedDraw& planned);

/// The start of the tables: the sRGB rows, the draws' rows, and their uniforms.
std::vector<Row> draw_tables(const Frame& frame, const RunPlan& plan, const MeshPool& meshes);

}  // namespace impasto::pipeline
