// Gives each draw a material, and lets draws that differ only in their textures share one.
//
// A GPU chooses between several units. A software driver would sample all of them, so there the
// kernels filter the texels themselves, which is also faster than the driver's own way.
#pragma once

#include <glm/vec4.hpp>

#include "impasto/frame.h"
#include "texture_access.h"
#include "tuning.h"

namespace impasto::pipeline {

/// A program and its bindings: what one dispatch cannot vary from draw to draw.
struct Material {
  const Program* program = nullptr;
  std::vector<TextureBinding> textures;  ///< By unit.
  std::vector<SlotAccess> access;        ///< By texture slot; empty if all are `Bound`.
  auto operator<=>(const Material&) const = default;

  bool needs_derivatives() const;
};

/// A texture's place in the mesh buffer; compute/layout.h has the layout.
struct Footprints {
  TextureBinding binding;
  std::uint32_t first_row = 0;

  std::uint32_t levels() const;
  std::uint32_t stride() const;
  std::uint32_t rows() const;
  std::uint32_t first_row_of(std::uint32_t level) const;
};

struct DrawMaterial {
  std::uint32_t index = 0;
  std::vector<glm::uvec4> texture_rows;  ///< One for each entry of the material's `access`.
};

struct MaterialPlan {
  std::vector<Material> materials;
  std::vector<DrawMaterial> draws;
  std::vector<Footprints> footprints;
};

MaterialPlan plan_materials(const Frame& frame, const Tuning& tuning);

}  // namespace impasto::pipeline
