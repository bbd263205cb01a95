#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fail.h"
#include "glue.h"
#include "impasto/limits.h"
#include "legalize.h"

namespace impasto {
namespace {

bool is_depth(const Variable& v) { return v.builtin == spv::BuiltInFragDepth; }
bool is_coverage(const Variable& v) { return v.builtin == spv::BuiltInSampleMask; }
bool is_added(const Variable& v) {
  return v.name == kDiscardedOutput || v.name == kRunawayOutput || v.name == kPassesOutput;
}

}  // namespace

FragmentGlue::FragmentGlue(const Interface& fragment, const Interface& last, bool hlsl,
                           Program& program)
    : fragment_(fragment),
      hlsl_(hlsl),
      program_(program),
      uniform_loader_(lay_out_uniforms(fragment, hlsl, program.where, program.fragment)) {
  pack_varyings(last);
  read_outputs();
}

void FragmentGlue::pack_varyings(const Interface& last) {
  const auto written = [&](spv::BuiltIn builtin) {
    return std::ranges::count(last.outputs, builtin, &Variable::builtin) > 0;
  };
  // Smooth, linear and flat inputs; of the first two, those at the centre and those at the
  // centroid.
  std::array<std::array<std::vector<const Variable*>, 2>, 3> inputs;
  for (const Variable& input : fragment_.inputs) {
    program_.reads_coord |= is_position(input, hlsl_);
    if (input.builtin == spv::BuiltInPrimitiveId && !written(spv::BuiltInPrimitiveId)) {
      fail_unsupported(
          program_.where,
          "a fragment function gets SV_PrimitiveID only from the output of a geometry function");
    }
    program_.reads_coverage |= is_coverage(input);
    if (!system_input(input, 0).empty()) continue;
    using enum Interpolation;
    const Interpolation how = input.interpolation;
    program_.wants_each_sample |= has(how, EachSample) && !has(how, Flat);
    inputs.at(has(how, Flat)     ? 2
              : has(how, Linear) ? 1
                                 : 0)
        .at(has(how, Centroid | EachSample) && !has(how, Flat) ? 1 : 0)
        .push_back(&input);
  }
  const auto add = [&](const auto& group) {
    const std::uint32_t at_centre = link_.add(group[0]);
    const std::uint32_t first = link_.vectors(), at_centroid = link_.add(group[1]);
    for (std::uint32_t v = first; v < std::min(first + at_centroid, limits::kMaxVaryingVectors);
         ++v)
      program_.centroid_varyings |= 1U << v;
    return at_centre + at_centroid;
  };
  program_.smooth_varyings = add(inputs[0]);
  program_.linear_varyings = add(inputs[1]);
  program_.flat_varyings = add(inputs[2]);
  program_.sets_point_size = written(spv::BuiltInPointSize);
  if (program_.sets_point_size) {
    link_.reserve(1);
    ++program_.flat_varyings;
  }
  if (program_.varyings() > limits::kMaxVaryingVectors) {
    fail_unsupported(program_.where, fmt::format("the varyings are over the limit of {} vectors",
                                                 limits::kMaxVaryingVectors));
  }
}

void FragmentGlue::read_outputs() {
  int colors = 0;
  for (const Variable& output : fragment_.outputs) {
    program_.can_discard |= output.name == kDiscardedOutput;
    program_.writes_depth |= is_depth(output);
    program_.writes_coverage |= is_coverage(output);
    if (is_added(output) || is_depth(output) || is_coverage(output)) continue;
    if (output.builtin) {
      fail_unsupported(program_.where,
                       fmt::format("the output {} is not supported", output.semantic));
    }
    if (++colors > 1 || output.index != 0 || output.type.total_vectors() > 1) {
      fail_unsupported(program_.where, "multiple render targets are not supported");
    }
  }
}

std::string FragmentGlue::system_input(const Variable& input, std::uint32_t lane) const {
  if (is_position(input, hlsl_)) {
    // HLSL has w where GLSL has its reciprocal.
    return fmt::format(
        fmt::runtime(hlsl_ ? "vec4(in_coord[{0}].xyz, 1.0 / in_coord[{0}].w)" : "in_coord[{0}]"),
        lane);
  }
  if (is_coverage(input)) return fmt::format("in_coverage[{}]", lane);
  if (input.builtin == spv::BuiltInFrontFacing) return "in_front";
  if (hlsl_ && (input.semantic == "VFACE" || input.semantic == "FACE")) {
    return input.type.scalar == Scalar::Float ? "in_front ? 1.0 : -1.0" : "in_front";
  }
  if (input.builtin && input.builtin != spv::BuiltInPrimitiveId) {
    fail_unsupported(program_.where, fmt::format("the input {} is not supported", input.semantic));
  }
  return {};
}

std::string FragmentGlue::text(std::uint32_t lanes) const {
  std::string before = "  out_passes = 0u;\n";
  std::string after;
  for (std::uint32_t lane = 0; lane < lanes; ++lane) {
    const std::string suffix = lanes > 1 ? fmt::format("_{}", lane) : "";
    for (const Variable& input : fragment_.inputs) {
      if (const std::string value = system_input(input, lane); !value.empty()) {
        before += assign(input, 0, suffix, value);
      }
    }
    before += link_.load(suffix, [&](std::uint32_t vector) {
      return fmt::format("in_varyings[{}]", lane * program_.varyings() + vector);
    });
    before += fmt::format(
        "  out_color[{0}] = vec4(0); out_depth[{0}] = 0.0; out_discarded[{0}] = false; "
        "out_runaway[{0}] = 0u;\n",
        lane);
    for (const Variable& output : fragment_.outputs) {
      before += assign(output, 0, suffix, "0");
      const std::string value = output.glsl + suffix;
      if (output.name == kDiscardedOutput) {
        after += fmt::format("  out_discarded[{}] = {} != 0u;\n", lane, value);
      } else if (output.name == kRunawayOutput) {
        after += fmt::format("  out_runaway[{}] = {};\n", lane, value);
      } else if (output.name == kPassesOutput) {
        after += fmt::format("  out_passes = max(out_passes, {});\n", value);
      } else if (is_coverage(output)) {
        after += fmt::format("  out_coverage[{}] = uint({}{});\n", lane, value,
                             output.type.elements != 0 ? "[0]" : "");
      } else if (is_depth(output)) {
        after += fmt::format("  out_depth[{}] = float({});\n", lane, value);
      } else {
        after += fmt::format("  out_color[{}] = {};\n", lane, widen(value, output.type.components));
      }
    }
  }
  return uniform_loader_ +
         fmt::format(
             "vec4 in_varyings[{1}];\nvec4 in_coord[{0}];\nbool in_front;\nvec4 out_color[{0}];\n"
             "float out_depth[{0}];\nbool out_discarded[{0}];\nuint out_runaway[{0}];\n"
             "uint in_coverage[{0}], out_coverage[{0}];\nuint out_passes;\nvoid run_fragment() "
             "{{\n{2}  im_main();\n{3}}}\n",
             lanes, std::max(lanes * program_.varyings(), 1U), before, after);
}

}  // namespace impasto
