#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fail.h"
#include "glue.h"
#include "impasto/limits.h"
#include "legalize.h"
#include "text.h"

namespace impasto {
namespace {

std::optional<Attribute> attribute_for(const Variable& input, bool hlsl) {
  constexpr std::array<std::string_view, kAttributeCount> kNames = {
      "position", "normal", "tangent", "color", "uv0", "uv1",
      "uv2",      "uv3",    "uv4",     "uv5",   "uv6", "uv7"};
  std::string name = input.semantic;
  if (hlsl && name == "SV_POSITION") name = "position";
  if (hlsl && name == "TEXCOORD") {
    name = fmt::format("uv{}", input.index);
  } else if (input.index != 0) {
    return {};
  }
  const std::optional<std::size_t> found = find_name(kNames, name);
  return found ? std::optional(static_cast<Attribute>(*found)) : std::nullopt;
}

// Which of the hull's first two constants the variable is.
std::optional<int> factors_in(const Variable& variable) {
  if (variable.builtin == spv::BuiltInTessLevelOuter) return 0;
  return variable.builtin == spv::BuiltInTessLevelInner ? std::optional(1) : std::nullopt;
}

// The parameter of the stage's function that the input takes. Empty for any other input.
std::string_view parameter_for(const Variable& input, ShaderStage stage) {
  if (stage == ShaderStage::Vertex)
    return input.builtin == spv::BuiltInVertexIndex ? "vertex_id" : "";
  if (input.corners != 0) return "";
  if (input.semantic == "SV_PRIMITIVEID") return "primitive_id";
  if (stage == ShaderStage::Hull && input.builtin == spv::BuiltInInvocationId) return "point";
  if (stage == ShaderStage::Domain && input.semantic == "SV_DOMAINLOCATION") return "place";
  return stage == ShaderStage::Geometry && input.semantic == "SV_GSINSTANCEID" ? "instance" : "";
}

class StageWriter {
 public:
  StageWriter(const VertexStage& stage, bool hlsl, Program& program)
      : kind_(stage.kind),
        interface_(stage.interface),
        stage_(*stage.stage),
        hlsl_(hlsl),
        program_(program) {
    std::vector<const Variable*> by_corner;
    std::vector<const Variable*> by_patch;
    for (const Variable& input : interface_.inputs) {
      if (const std::string_view parameter = parameter_for(input, kind_); !parameter.empty()) {
        loads_ += assign(input, 0, "", parameter);
      } else if (kind_ == ShaderStage::Vertex) {
        bind_attribute(input);
      } else if (input.corners != 0) {
        by_corner.push_back(&input);
      } else if (kind_ != ShaderStage::Domain) {
        fail_unsupported(program.where, fmt::format("nothing feeds the {} input '{}'",
                                                    name_of(kind_), input.name));
      } else if (const std::optional<int> vector = factors_in(input)) {
        for (std::uint32_t n = 0; n < input.type.elements; ++n)
          loads_ += assign(input, n, "", fmt::format("fetch_constant({})[{}]", *vector, n));
      } else {
        by_patch.push_back(&input);
      }
    }
    load_links(by_corner, by_patch);
  }

  void write(const StageWriter& next) {
    const Link& link = next.corners_;
    stage_.varyings = std::max(link.vectors(), 1U) - 1;
    std::string stores = link.store(interface_.outputs, "[0]", [](std::uint32_t vector) {
      return vector == 0 ? "out_position" : fmt::format("out_varyings[{}]", vector - 1);
    });
    if (link.vectors() == 0) stores = "  out_position = vec4(0);\n";
    if (kind_ == ShaderStage::Hull) stores += store_constants(next.constants_);
    finish(stores);
  }

  void write_last(const Link& link) {
    stage_.varyings = link.vectors();
    std::string stores = link.store(interface_.outputs, "", [](std::uint32_t vector) {
      return fmt::format("out_varyings[{}]", vector);
    });
    bool has_position = false;
    for (const Variable& output : interface_.outputs) {
      if (is_position(output, hlsl_)) {
        has_position = true;
        stores += fmt::format("  out_position = {};\n", widen(output.glsl, output.type.components));
      } else if (output.builtin == spv::BuiltInPointSize) {
        stores += fmt::format("  out_varyings[{}].x = {};\n", link.vectors() - 1, output.glsl);
      }
    }
    if (!has_position) {
      fail(program_.where, fmt::format("the {} function outputs no position", name_of(kind_)),
           "compile", hlsl_ ? "give an output the semantic SV_POSITION" : "assign to gl_Position");
    }
    finish(stores);
  }

 private:
  void bind_attribute(const Variable& input) {
    const std::optional<Attribute> attribute = attribute_for(input, hlsl_);
    if (!attribute || input.type.total_vectors() != 1) {
      fail_unsupported(program_.where,
                       fmt::format("no mesh attribute feeds the vertex input '{}'", input.name));
    }
    std::vector<Attribute>& attributes = program_.attributes;
    auto slot = std::ranges::find(attributes, *attribute);
    if (slot == attributes.end()) slot = attributes.insert(slot, *attribute);
    loads_ += assign(input, 0, "", fmt::format("fetch_attribute({})", slot - attributes.begin()));
  }

  void load_links(const std::vector<const Variable*>& by_corner,
                  const std::vector<const Variable*>& by_patch) {
    constants_.reserve(2);
    if (std::max(corners_.add(by_corner), constants_.add(by_patch)) > limits::kMaxVaryingVectors) {
      fail_unsupported(program_.where,
                       fmt::format("the inputs of the {} function are over the limit of {} vectors",
                                   name_of(kind_), limits::kMaxVaryingVectors));
    }
    for (std::uint32_t c = 0; !by_corner.empty() && c < by_corner.front()->corners; ++c) {
      for (std::uint32_t v = 0; v < corners_.vectors(); ++v)
        loads_ += fmt::format("  vec4 c{0}_{1} = fetch_input({0}, {1});\n", c, v);
      loads_ += corners_.load(fmt::format("[{}]", c),
                              [&](std::uint32_t v) { return fmt::format("c{}_{}", c, v); });
    }
    loads_ +=
        constants_.load("", [](std::uint32_t v) { return fmt::format("fetch_constant({})", v); });
  }

  std::string store_constants(const Link& link) {
    if (program_.tessellation) program_.tessellation->constants = link.vectors();
    declarations_ = fmt::format("vec4 out_constants[{}];\n", link.vectors());
    std::vector<Variable> by_patch = interface_.outputs;
    std::erase_if(by_patch, [](const Variable& output) { return output.corners != 0; });
    std::string text = link.store(by_patch, "", [](std::uint32_t vector) {
      return fmt::format("out_constants[{}]", vector);
    });
    int found = 0;
    for (const Variable& output : by_patch) {
      const std::optional<int> vector = factors_in(output);
      if (!vector) continue;
      ++found;
      for (std::uint32_t n = 0; n < output.type.elements; ++n)
        text += fmt::format("  out_constants[{0}][{1}] = {2}[{1}];\n", *vector, n, output.glsl);
    }
    if (found != 2) {
      fail(program_.where,
           "the patch constant function must output SV_TessFactor and SV_InsideTessFactor",
           "compile");
    }
    return text;
  }

  void finish(const std::string& stores) {
    constexpr std::array kSignatures = {
        "run_vertex(int vertex_id)", "run_hull(int point, int primitive_id)",
        "run_domain(vec3 place, int primitive_id)", "run_geometry(int primitive_id, int instance)"};
    std::string zeros;
    std::string runaway = "0u";
    std::string passes = "0u";
    for (const Variable& output : interface_.outputs) {
      if (output.builtin && !is_position(output, hlsl_) && !factors_in(output) &&
          output.builtin != spv::BuiltInPointSize && output.builtin != spv::BuiltInPrimitiveId) {
        fail_unsupported(program_.where,
                         hlsl_ ? fmt::format("the output {} is not supported", output.semantic)
                               : "clip and cull distances are not supported");
      }
      for (std::uint32_t n = 0; n < output.type.total_vectors(); ++n)
        zeros += assign(output, n, output.corners != 0 ? "[0]" : "", "0");
      if (output.name == kRunawayOutput) runaway = output.glsl;
      if (output.name == kPassesOutput) passes = output.glsl;
    }
    const bool emits = kind_ == ShaderStage::Geometry;
    std::string& text = stage_.glsl;
    if (emits) {
      text.insert(0,
                  "void emit_vertex();\nvoid end_strip();\nvoid im_emit();\n"
                  "#define EmitVertex im_emit\n#define EndPrimitive end_strip\n");
      text += "#undef EmitVertex\n#undef EndPrimitive\n";
    }
    text += lay_out_uniforms(interface_, hlsl_, program_.where, stage_) + declarations_;
    text +=
        fmt::format("vec4 out_position;\nvec4 out_varyings[{}];\nuint out_runaway, out_passes;\n",
                    std::max(stage_.varyings, 1U));
    if (emits) text += fmt::format("void im_emit() {{\n{}  emit_vertex();\n}}\n", stores);
    text +=
        fmt::format("void {} {{\n{}{}  im_main();\n  out_runaway = {};\n  out_passes = {};\n{}}}\n",
                    kSignatures.at(static_cast<std::size_t>(kind_)), loads_, zeros, runaway, passes,
                    emits ? "" : stores);
  }

  ShaderStage kind_;
  const Interface& interface_;
  Stage& stage_;
  bool hlsl_;
  Program& program_;
  Link corners_, constants_;  ///< From the stage before.
  std::string loads_, declarations_;
};

}  // namespace

void glue_vertex_stages(const std::vector<VertexStage>& stages, const Link& to_fragment, bool hlsl,
                        Program& program) {
  std::vector<StageWriter> writers;
  writers.reserve(stages.size());
  for (const VertexStage& stage : stages) writers.emplace_back(stage, hlsl, program);
  for (std::size_t i = 0; i + 1 < stages.size(); ++i) {
    writers[i].write(writers[i + 1]);
    const Stage& written = *stages[i].stage;
    stages[i + 1].stage->first_uniform = written.first_uniform + written.uniform_vectors;
  }
  writers.back().write_last(to_fragment);
}

}  // namespace impasto
