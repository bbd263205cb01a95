#include "assembly.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "instancing.h"

namespace impasto {
namespace {

using Indices = std::vector<std::uint32_t>;

// The quad that two triangles were cut from, starting at the first triangle's first corner.
std::optional<std::array<std::uint32_t, 4>> join(const std::uint32_t* first,
                                                 const std::uint32_t* second) {
  for (int edge = 2; edge >= 0; --edge) {
    for (int other = 0; other < 3; ++other) {
      if (first[edge] != second[(other + 1) % 3] || first[(edge + 1) % 3] != second[other])
        continue;
      std::array quad{first[0], first[1], first[2], second[(other + 2) % 3]};
      std::rotate(quad.begin() + edge + 1, quad.begin() + 3, quad.end());
      return quad;
    }
  }
  return {};
}

// The mesh's indices as primitives of another topology; nothing if they cannot be made.
std::optional<Indices> assemble(const Mesh& mesh, Topology topology) {
  const Indices& from = mesh.indices;
  Indices to;
  if (mesh.topology == Topology::Triangles && topology == Topology::Quads) {
    for (std::size_t i = 0; i < from.size(); i += 6) {
      const auto quad = i + 6 <= from.size() ? join(&from[i], &from[i + 3]) : std::nullopt;
      if (!quad) return {};
      to.insert(to.end(), quad->begin(), quad->end());
    }
    return to;
  }
  if (topology > mesh.topology) return {};
  // A stage that takes fewer corners gets the first ones, as Direct3D's drivers have it.
  for (std::size_t i = 0; i < from.size(); i += corners_of(mesh.topology)) {
    to.insert(to.end(), &from[i], &from[i] + corners_of(topology));
    if (mesh.topology == Topology::Quads && topology == Topology::Triangles)
      to.insert(to.end(), {from[i], from[i + 2], from[i + 3]});
  }
  return to;
}

}  // namespace

Topology input_topology(const Draw& draw) {
  const Program& program = *draw.program;
  if (program.tessellation) return program.tessellation->input;
  if (program.geometry) return program.geometry->input;
  return std::min(draw.mesh->topology, Topology::Triangles);
}

Topology output_topology(const Draw& draw) {
  const Program& program = *draw.program;
  if (program.geometry) return program.geometry->output;
  return program.tessellation ? Topology::Triangles : input_topology(draw);
}

std::optional<Diagnostic> topology_problem(const Draw& draw) {
  const Topology wanted = input_topology(draw);
  if (wanted <= draw.mesh->topology || assemble(*draw.mesh, wanted)) return {};
  return Diagnostic{.where = draw.program->where,
                    .message = fmt::format("the program takes {}, and the mesh has {}",
                                           name_of(wanted), name_of(draw.mesh->topology)),
                    .rule = "topology",
                    .hint = wanted == Topology::Quads
                                ? "a quad is two triangles in a row that share an edge"
                                : ""};
}

Frame as_drawn(const Frame& frame) {
  Frame result{.targets = frame.targets, .output = frame.output};
  for (std::uint32_t target = 0; target < frame.targets.size(); ++target) {
    const auto first = std::ranges::find_if(frame.steps, [&](const Step& step) {
      return std::visit([&](const auto& s) { return s.target == target; }, step);
    });
    const Clear* clear = first == frame.steps.end() ? nullptr : std::get_if<Clear>(&*first);
    if (clear == nullptr || !clear->is_whole()) {
      result.steps.emplace_back(Clear{target, glm::vec4(0), 0, 0});
    }
  }
  std::map<std::pair<const Mesh*, Topology>, std::shared_ptr<const Mesh>> assembled;
  std::map<std::pair<const Program*, std::vector<std::string>>, std::shared_ptr<const Program>>
      instanced;
  for (const Step& step : frame.steps) {
    auto* draw = std::get_if<Draw>(&result.steps.emplace_back(step));
    if (draw == nullptr) continue;
    draw->after_resolve &= frame.targets[draw->target].samples > 1;
    draw->state.alpha_to_coverage &= frame.samples_of(*draw) > 1;
    if (is_instanced(*draw)) {
      std::vector<std::string> names;
      if (draw->instance_values) {
        for (const auto& entry : *draw->instance_values) names.push_back(entry.first);
      }
      std::shared_ptr<const Program>& program = instanced[{draw->program.get(), names}];
      if (!program) program = std::make_shared<Program>(instanced_program(*draw));
      draw->program = program;
    }
    if (input_topology(*draw) == draw->mesh->topology) continue;
    const Topology topology = input_topology(*draw);
    std::shared_ptr<const Mesh>& mesh = assembled[{draw->mesh.get(), topology}];
    if (!mesh) {
      mesh = std::make_shared<Mesh>(
          Mesh{draw->mesh->streams, assemble(*draw->mesh, topology).value_or(Indices{}), topology});
    }
    draw->mesh = mesh;
  }
  return result;
}

}  // namespace impasto
