#include "tables.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "color.h"
#include "draw_rules.h"
#include "instancing.h"
#include "layout.h"

namespace impasto::pipeline {
namespace {

template <typename T>
std::uint32_t at(T value, std::uint32_t shift) {
  return static_cast<std::uint32_t>(value) << shift;
}

std::uint32_t bits(double value) { return std::bit_cast<std::uint32_t>(static_cast<float>(value)); }

std::uint32_t raster_word(const PlannedDraw& planned) {
  const RenderState& state = planned.draw->state;
  const Program& program = *planned.draw->program;
  const auto flag = [](bool on, std::uint32_t bit) { return on ? bit : 0; };
  return at(state.depth_test, 0) | flag(state.depth_write, layout::kDepthWrite) |
         flag(!state.depth_clip, layout::kDepthClamp) |
         flag(state.cull == Cull::Front, layout::kCullFront) |
         flag(state.cull == Cull::Back, layout::kCullBack) |
         flag(state.front_face == Winding::Clockwise, layout::kFrontIsClockwise) |
         flag(needs_shading(*planned.draw), layout::kNeedsShading) |
         flag(may_pend(*planned.draw), layout::kMayPend) |
         flag(planned.mapped, layout::kCountsPerPixel) |
         flag(program.tessellation || program.geometry, layout::kAmplified) |
         at(state.color_mask, layout::kColorMaskShift) |
         at(planned.place_of_material, layout::kMaterialShift);
}

// The constant part of a depth offset, on the scale of 0 to 1. A step is one unit of 24-bit depth.
double depth_offset(float units, OffsetUnit unit) {
  const float steps =
      unit == OffsetUnit::TwoSteps || units == 0 ? 2 * units : units + std::copysign(0.5F, units);
  return steps / 16777215.0;
}

Row viewport_row(const RenderState& state, const Target& target) {
  const Rect rect = state.viewport.value_or(Rect{0, 0, target.width, target.height});
  const double half_width = rect.width / 2.0;
  const double half_height = rect.height / 2.0;
  return {bits(half_width), bits(half_height), bits(rect.x + half_width),
          bits(target.height - rect.y - half_height)};
}

}  // namespace

Row state_row(const PlannedDraw& planned) {
  const auto equation = [](const BlendEquation& e) {
    return at(e.src, 0) | at(e.dst, 4) | at(e.op, 8);
  };
  const auto face = [](const StencilFace& f) {
    return at(f.compare, 0) | at(f.fail, 3) | at(f.depth_fail, 6) | at(f.pass, 9);
  };
  const BlendState& blend = planned.draw->state.blend;
  const StencilState& stencil = planned.draw->state.stencil;
  return {raster_word(planned),
          equation(blend.color) | at(equation(blend.alpha), layout::kAlphaShift),
          face(stencil.front) | at(face(stencil.back), layout::kBackFaceShift),
          at(stencil.ref, 0) | at(stencil.read_mask, 8) | at(stencil.write_mask, 16)};
}

std::vector<Row> draw_tables(const Frame& frame, const RunPlan& plan, const MeshPool& meshes) {
  std::vector<Row> rows;
  for (std::uint32_t code = 0; code < layout::kSrgbRows; ++code) {
    rows.emplace_back(bits(srgb_to_linear(code / 255.0)), bits(srgb_to_linear((code + 0.5) / 255)),
                      0, 0);
  }
  const std::size_t first_uniform = rows.size() + plan.draws.size() * layout::kDrawRows;
  std::vector<glm::vec4> uniforms;
  for (const PlannedDraw& planned : plan.draws) {
    const Draw& draw = *planned.draw;
    const auto add_instance_row = [&](std::size_t first_vector) {
      if (!is_instanced(draw)) return;
      uniforms.push_back(std::bit_cast<glm::vec4>(
          Row(meshes.instance_row(draw) + first_vector, instance_rows_of(*draw.program),
              planned.first_triangle, draw.mesh->primitive_count())));
    };
    add_instance_row(0);
    const std::size_t vertex_row = first_uniform + uniforms.size();
    pack_vertex_uniforms(draw, uniforms);
    add_instance_row(draw.program->vertex.instance_vectors.size());
    const std::size_t fragment_row = first_uniform + uniforms.size();
    pack_uniforms(draw.program->fragment, draw.bindings, uniforms);
    for (const Row& row : planned.texture_rows) uniforms.push_back(std::bit_cast<glm::vec4>(row));
    rows.push_back(state_row(planned));
    rows.push_back(viewport_row(draw.state, frame.targets[draw.target]));
    rows.emplace_back(bits(draw.state.offset_factor),
                      bits(depth_offset(draw.state.offset_units, plan.offset)), vertex_row,
                      fragment_row);
  }
  for (const glm::vec4& uniform : uniforms) rows.push_back(std::bit_cast<Row>(uniform));
  return rows;
}

MeshPool::MeshPool(const RunPlan& plan) {
  for (const Footprints& footprints : plan.footprints) size_ += footprints.rows();
  for (const PlannedDraw& planned : plan.draws) {
    const Mesh& mesh = *planned.draw->mesh;
    if (primitives_.try_emplace(&mesh, size_).second) size_ += mesh.primitive_count();
    for (const Attribute attribute : planned.draw->program->attributes) {
      const std::vector<glm::vec4>& stream = mesh[attribute];
      if (!stream.empty() && streams_.try_emplace(&stream, size_).second) size_ += stream.size();
    }
    if (!is_instanced(*planned.draw)) continue;
    instances_.emplace(planned.draw, size_);
    size_ += std::uint64_t{planned.draw->instances} * instance_rows_of(*planned.draw->program);
  }
}

std::uint32_t MeshPool::stream_word(const Mesh& mesh, Attribute attribute) const {
  const std::vector<glm::vec4>& stream = mesh[attribute];
  return stream.empty() ? layout::kConstantAttribute | at(attribute, 0) : streams_.at(&stream);
}

void MeshPool::write(std::span<Row> rows) const {
  for (std::size_t i = 0; i < kAttributeCount; ++i) {
    rows[i] = std::bit_cast<Row>(default_value(static_cast<Attribute>(i)));
  }
  for (const auto& [mesh, first] : primitives_) {
    const std::uint32_t last = corners_of(mesh->topology) - 1;
    Row* row = rows.data() + first;
    for (std::size_t i = 0; i < mesh->indices.size(); i += last + 1) {
      const std::uint32_t* corners = &mesh->indices[i];
      *row++ = {corners[0], corners[std::min(1U, last)], corners[std::min(2U, last)],
                corners[last]};
    }
  }
  for (const auto& [stream, first] : streams_) {
    std::memcpy(static_cast<void*>(&rows[first]), stream->data(), stream->size() * sizeof(Row));
  }
  for (const auto& [draw, first] : instances_) {
    std::ranges::transform(pack_instances(*draw), rows.data() + first,
                           [](const glm::vec4& value) { return std::bit_cast<Row>(value); });
  }
}

}  // namespace impasto::pipeline
