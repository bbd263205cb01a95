#include "stage_modes.h"

#include <fmt/core.h>

#include "fail.h"
#include "impasto/limits.h"

namespace impasto {
namespace {

using spirv::Instruction;
using spirv::Module;

// The mode's number, if it has one; 0 if it has none.
std::optional<std::uint32_t> find_mode(const Module& module, spv::ExecutionMode mode) {
  for (const Instruction& i : module.header) {
    if (i.op == spv::OpExecutionMode && i.operands[1] == static_cast<std::uint32_t>(mode))
      return i.operands.size() > 2 ? i.operands[2] : 0;
  }
  return {};
}

std::uint32_t read_count(const Module& module, spv::ExecutionMode mode, const char* attribute,
                         std::uint32_t limit, const SourceLocation& where) {
  const auto count = static_cast<std::int32_t>(find_mode(module, mode).value_or(0));
  if (count < 1 || count > static_cast<std::int32_t>(limit)) {
    fail(where, fmt::format("the program needs a [{}] from 1 to {}", attribute, limit), "compile");
  }
  return count;
}

// 0 if the stage reads no corner.
std::uint32_t input_corners(const Module& module) {
  std::uint32_t corners = 0;
  for (const Instruction& global : module.globals) {
    if (global.op == spv::OpVariable && global.operands[0] == spv::StorageClassInput)
      corners = std::max(corners, corners_of_variable(module, global));
  }
  return corners;
}

}  // namespace

std::uint32_t corners_of_variable(const Module& module, const Instruction& variable) {
  const spv::ExecutionModel model = module.model();
  const bool by_corner = model == spv::ExecutionModelTessellationControl ||
                         (variable.operands[0] == spv::StorageClassInput &&
                          (model == spv::ExecutionModelTessellationEvaluation ||
                           model == spv::ExecutionModelGeometry));
  const Instruction& type = module.global(module.pointee(variable.type));
  if (!by_corner || type.op != spv::OpTypeArray ||
      module.decoration(variable.result, spv::DecorationPatch) != nullptr)
    return 0;
  return module.global(type.operands[1]).operands.at(0);
}

Tessellation read_tessellation(const Module& hull, const Module& domain,
                               const SourceLocation& where) {
  if (find_mode(domain, spv::ExecutionModeIsolines) || find_mode(hull, spv::ExecutionModePointMode))
    fail_unsupported(where, "tessellation into lines or points is not supported");
  Tessellation result;
  if (find_mode(domain, spv::ExecutionModeQuads)) result.shape = Topology::Quads;
  if (find_mode(hull, spv::ExecutionModeSpacingFractionalOdd))
    result.partitioning = Partitioning::FractionalOdd;
  if (find_mode(hull, spv::ExecutionModeSpacingFractionalEven))
    result.partitioning = Partitioning::FractionalEven;
  result.clockwise = !find_mode(hull, spv::ExecutionModeVertexOrderCcw);
  result.control_points = read_count(hull, spv::ExecutionModeOutputVertices, "outputcontrolpoints",
                                     limits::kMaxControlPoints, where);
  const std::uint32_t corners = input_corners(hull);
  if (corners > corners_of(Topology::Quads)) {
    fail_unsupported(where, fmt::format("no mesh has patches of {} control points", corners));
  }
  result.input = corners == 0 ? result.shape : static_cast<Topology>(corners);
  if (input_corners(domain) > result.control_points) {
    fail(where,
         fmt::format("the domain function takes {} control points, and the hull function makes {}",
                     input_corners(domain), result.control_points),
         "compile");
  }
  return result;
}

Geometry read_geometry(const Module& module, const SourceLocation& where) {
  if (find_mode(module, spv::ExecutionModeInputLinesAdjacency) ||
      find_mode(module, spv::ExecutionModeInputTrianglesAdjacency)) {
    fail_unsupported(where, "lineadj and triangleadj are not supported: meshes have no adjacency");
  }
  Geometry result;
  if (find_mode(module, spv::ExecutionModeInputPoints)) result.input = Topology::Points;
  if (find_mode(module, spv::ExecutionModeInputLines)) result.input = Topology::Lines;
  if (find_mode(module, spv::ExecutionModeOutputPoints)) result.output = Topology::Points;
  if (find_mode(module, spv::ExecutionModeOutputLineStrip)) result.output = Topology::Lines;
  if (input_corners(module) > corners_of(result.input)) {
    fail(where,
         fmt::format("the geometry function takes {} with {} corners", name_of(result.input),
                     input_corners(module)),
         "compile");
  }
  result.max_vertices = read_count(module, spv::ExecutionModeOutputVertices, "maxvertexcount",
                                   limits::kMaxEmittedVertices, where);
  result.instances = read_count(module, spv::ExecutionModeInvocations, "instance",
                                limits::kMaxGeometryInstances, where);
  return result;
}

}  // namespace impasto
