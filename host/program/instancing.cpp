#include "instancing.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

#include "draw_rules.h"

namespace impasto {
namespace {

const std::vector<glm::vec4>* instance_values_of(const Draw& draw, const UniformSlot& slot) {
  if (!draw.instance_values) return nullptr;
  const auto found = draw.instance_values->find(slot.name);
  return found != draw.instance_values->end() ? &found->second : nullptr;
}

void redirect_fetches(const Draw& draw, Stage& stage, std::string* quad_glsl = nullptr) {
  std::set<std::uint32_t> vectors;
  for (const UniformSlot& slot : stage.uniforms) {
    if (slot.name != kFirstInstance && instance_values_of(draw, slot) == nullptr) continue;
    for (std::uint32_t v = 0; v < slot.vectors * slot.elements; ++v)
      vectors.insert(slot.offset / 4 + v);
  }
  if (vectors.empty()) return;
  stage.instance_vectors.assign(vectors.begin(), vectors.end());

  // One test for each range of neighbours. Nearly every index is a constant, so the tests fold
  // away.
  std::string choice;
  const std::vector<std::uint32_t>& own = stage.instance_vectors;
  for (std::size_t first = 0, end = 0; first < own.size(); first = end) {
    while (end < own.size() && own[end] - own[first] == end - first) ++end;
    choice += fmt::format("v >= {} && v <= {} ? fetch_instance(v - {}) : ", own[first],
                          own[end - 1], own[first] - first);
  }
  for (std::string* text : {&stage.glsl, quad_glsl}) {
    if (text == nullptr) continue;
    *text = fmt::format(
        "vec4 fetch_own(int v) {{ return {}fetch_uniform(v); }}\n"
        "#define fetch_uniform fetch_own\n{}#undef fetch_uniform\n",
        choice, *text);
  }
}

// Fills in one stage's part of each instance's rows, which starts at `rows`.
void pack_stage(const Draw& draw, const Stage& stage, glm::vec4* rows) {
  std::vector<glm::vec4> packed;
  pack_uniforms(stage, draw.bindings, packed);
  std::vector<std::pair<const UniformSlot*, std::span<const glm::vec4>>> varying;
  float* id = nullptr;
  for (const UniformSlot& slot : stage.uniforms) {
    if (const auto* values = instance_values_of(draw, slot)) {
      varying.emplace_back(&slot, *values);
    } else if (slot.name == kFirstInstance) {
      id = &packed[slot.offset / 4][static_cast<int>(slot.offset % 4)];
    }
  }
  const std::size_t stride = instance_rows_of(*draw.program);
  for (std::size_t instance = 0; instance < draw.instances; ++instance) {
    for (const auto& [slot, values] : varying) {
      const std::size_t each = values.size() / draw.instances;
      pack_value(*slot, values.subspan(instance * each, each), packed.data());
    }
    std::ranges::transform(stage.instance_vectors, rows + instance * stride,
                           [&](std::uint32_t vector) { return packed[vector]; });
    if (id != nullptr) *id = std::bit_cast<float>(std::bit_cast<std::uint32_t>(*id) + 1);
  }
}

}  // namespace

Program instanced_program(const Draw& draw) {
  Program program = *draw.program;
  redirect_fetches(draw, program.vertex);
  redirect_fetches(draw, program.fragment, &program.quad_glsl);
  return program;
}

std::uint32_t instance_rows_of(const Program& program) {
  return static_cast<std::uint32_t>(program.vertex.instance_vectors.size() +
                                    program.fragment.instance_vectors.size());
}

std::vector<glm::vec4> pack_instances(const Draw& draw) {
  const Program& program = *draw.program;
  std::vector<glm::vec4> rows(std::size_t{draw.instances} * instance_rows_of(program));
  if (rows.empty()) return rows;
  pack_stage(draw, program.vertex, rows.data());
  pack_stage(draw, program.fragment, rows.data() + program.vertex.instance_vectors.size());
  return rows;
}

}  // namespace impasto
