#include "glue.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "fail.h"
#include "impasto/limits.h"
#include "legalize.h"
#include "text.h"

namespace impasto {
namespace {

std::string vector_type(Scalar scalar, std::uint32_t components) {
  constexpr std::array kScalars = {"float", "int", "uint", "bool"};
  constexpr std::array kVectors = {"vec", "ivec", "uvec", "bvec"};
  const auto kind = static_cast<std::size_t>(scalar);
  return components == 1 ? kScalars.at(kind) : fmt::format("{}{}", kVectors.at(kind), components);
}

std::string swizzle(std::uint32_t offset, std::uint32_t components) {
  return std::string("xyzw").substr(offset % 4, components);
}

// The n-th vector of a variable, counting through matrices and arrays.
std::string vector_of(const Variable& variable, std::uint32_t n, std::string_view suffix = {}) {
  std::string text = variable.glsl + std::string(suffix);
  if (variable.type.elements != 0) text += fmt::format("[{}]", n / variable.type.vectors);
  if (variable.type.vectors > 1) text += fmt::format("[{}]", n % variable.type.vectors);
  return text;
}

// A constructor drops the components that the variable lacks.
std::string assign(const Variable& to, std::uint32_t n, std::string_view suffix,
                   std::string_view value) {
  return fmt::format("  {} = {}({});\n", vector_of(to, n, suffix),
                     vector_type(to.type.scalar, to.type.components), value);
}

std::string widen(const std::string& value, std::uint32_t components,
                  Scalar scalar = Scalar::Float) {
  constexpr std::array kPadding = {", 0, 0, 1", ", 0, 1", ", 1", ""};
  return fmt::format("{}({}{})", vector_type(scalar, 4), value, kPadding.at(components - 1));
}

// First fit into vectors of four floats.
class Packer {
 public:
  std::uint32_t place(std::uint32_t components, std::uint32_t vectors = 1) {
    if (vectors > 1) {
      used_.insert(used_.end(), vectors, 4);
      return (size() - vectors) * 4;
    }
    auto slot =
        std::ranges::find_if(used_, [&](std::uint32_t used) { return used + components <= 4; });
    if (slot == used_.end()) slot = used_.insert(slot, 0);
    *slot += components;
    return static_cast<std::uint32_t>(slot - used_.begin()) * 4 + *slot - components;
  }
  std::uint32_t size() const { return static_cast<std::uint32_t>(used_.size()); }

 private:
  std::vector<std::uint32_t> used_;
};

void lay_out_uniforms(const Interface& interface, bool hlsl, const SourceLocation& where,
                      Stage& stage) {
  constexpr std::uint32_t kMaxVectors = 4096;  // The uniform block of desktop drivers, for native.
  Packer packer;
  for (const Variable& uniform : interface.uniforms) {
    const ValueType& type = uniform.type;
    if (type.elements > kMaxVectors || packer.size() + type.total_vectors() > kMaxVectors) {
      fail_unsupported(where, fmt::format("'{}' takes the uniforms past the limit of {} vectors",
                                          uniform.name, kMaxVectors));
    }
    stage.uniforms.push_back(
        {uniform.name, packer.place(type.elements != 0 ? 4 : type.components, type.total_vectors()),
         type.components, type.vectors, std::max(type.elements, 1U), hlsl && type.vectors > 1});
  }
  stage.uniform_vectors = packer.size();
}

std::string uniform_loader(const Interface& interface, const Stage& stage) {
  std::string text = "void load_uniforms() {\n";
  std::set<std::uint32_t> loaded;
  for (std::size_t i = 0; i < stage.uniforms.size(); ++i) {
    const UniformSlot& slot = stage.uniforms[i];
    const Variable& uniform = interface.uniforms[i];
    if (uniform.fetched) text += fmt::format("  {} = {};\n", uniform.glsl, slot.offset / 4);
    for (std::uint32_t n = 0; n < slot.vectors * slot.elements && !uniform.fetched; ++n) {
      const std::uint32_t vector = slot.offset / 4 + n;
      if (loaded.insert(vector).second)
        text += fmt::format("  vec4 u{0} = fetch_uniform({0});\n", vector);
      text += assign(uniform, n, "",
                     fmt::format("u{}.{}", vector, swizzle(slot.offset, slot.components)));
    }
  }
  return text + "}\n";
}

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

bool is_position(const Variable& v, bool hlsl) {
  constexpr std::array<std::string_view, 4> kSemantics = {"POSITION", "SV_POSITION", "VPOS",
                                                          "WPOS"};
  const spv::BuiltIn builtin = v.builtin.value_or(spv::BuiltInMax);
  return builtin == spv::BuiltInPosition || builtin == spv::BuiltInFragCoord ||
         (hlsl && v.index == 0 && find_name(kSemantics, v.semantic));
}

bool is_depth(const Variable& v) { return v.builtin == spv::BuiltInFragDepth; }
bool is_added(const Variable& v) { return v.name == kDiscardedOutput || v.name == kRunawayOutput; }

}  // namespace

Glue::Glue(Interface vertex, Interface fragment, bool hlsl, Program& program)
    : vertex_(std::move(vertex)), fragment_(std::move(fragment)), hlsl_(hlsl), program_(program) {
  if (std::ranges::none_of(vertex_.outputs,
                           [&](const Variable& v) { return is_position(v, hlsl); })) {
    fail(program.where, "the vertex function outputs no position", "compile",
         hlsl ? "give an output the semantic SV_POSITION" : "assign to gl_Position");
  }
  for (const Variable& output : vertex_.outputs) {
    if (output.builtin && !is_position(output, hlsl) && output.builtin != spv::BuiltInPointSize) {
      fail_unsupported(
          program.where,
          "clip and cull distances, and other system outputs of a vertex, are not supported");
    }
  }
  lay_out_uniforms(vertex_, hlsl, program.where, program.vertex);
  lay_out_uniforms(fragment_, hlsl, program.where, program.fragment);
  bind_attributes();
  pack_varyings();
  read_fragment_outputs();
}

void Glue::bind_attributes() {
  std::vector<Attribute>& attributes = program_.attributes;
  for (const Variable& input : vertex_.inputs) {
    if (input.builtin == spv::BuiltInVertexIndex) {
      attribute_values_.emplace_back("vertex_id");
    } else if (input.builtin == spv::BuiltInInstanceIndex) {
      attribute_values_.emplace_back("0");
    } else if (const auto attribute = attribute_for(input, hlsl_);
               attribute && input.type.total_vectors() == 1) {
      auto slot = std::ranges::find(attributes, *attribute);
      if (slot == attributes.end()) slot = attributes.insert(slot, *attribute);
      attribute_values_.push_back(fmt::format("fetch_attribute({})", slot - attributes.begin()));
    } else {
      fail_unsupported(program_.where,
                       fmt::format("no mesh attribute feeds the vertex input '{}'", input.name));
    }
  }
}

void Glue::pack_varyings() {
  const std::array counts = {&program_.smooth_varyings, &program_.linear_varyings,
                             &program_.flat_varyings};
  for (const Interpolation kind :
       {Interpolation::Smooth, Interpolation::Linear, Interpolation::Flat}) {
    Packer packer;
    for (const Variable& input : fragment_.inputs) {
      program_.reads_coord |= is_position(input, hlsl_);
      if (input.interpolation != kind || !system_input(input, 0).empty()) continue;
      for (std::uint32_t n = 0; n < input.type.total_vectors(); ++n) {
        varyings_.push_back(
            {&input, n, program_.varyings() * 4 + packer.place(input.type.components)});
      }
    }
    *counts.at(static_cast<std::size_t>(kind)) = packer.size();
  }
  if (program_.varyings() > limits::kMaxVaryingVectors) {
    fail_unsupported(program_.where, fmt::format("the varyings are over the limit of {} vectors",
                                                 limits::kMaxVaryingVectors));
  }
}

void Glue::read_fragment_outputs() {
  int colors = 0;
  for (const Variable& output : fragment_.outputs) {
    program_.can_discard |= output.name == kDiscardedOutput;
    program_.writes_depth |= is_depth(output);
    if (is_added(output) || is_depth(output)) continue;
    if (output.builtin) {
      fail_unsupported(program_.where,
                       fmt::format("the output {} is not supported", output.semantic));
    }
    if (++colors > 1 || output.index != 0 || output.type.total_vectors() > 1) {
      fail_unsupported(program_.where, "multiple render targets are not supported");
    }
  }
}

std::string Glue::system_input(const Variable& input, std::uint32_t lane) const {
  if (is_position(input, hlsl_)) {
    // HLSL has w where GLSL has its reciprocal.
    return fmt::format(
        fmt::runtime(hlsl_ ? "vec4(in_coord[{0}].xyz, 1.0 / in_coord[{0}].w)" : "in_coord[{0}]"),
        lane);
  }
  if (input.builtin == spv::BuiltInFrontFacing) return "in_front";
  if (hlsl_ && (input.semantic == "VFACE" || input.semantic == "FACE")) {
    return input.type.scalar == Scalar::Float ? "in_front ? 1.0 : -1.0" : "in_front";
  }
  if (input.builtin) {
    fail_unsupported(program_.where, fmt::format("the input {} is not supported", input.semantic));
  }
  return {};
}

std::string Glue::vertex_text() const {
  std::string text = uniform_loader(vertex_, program_.vertex);
  text += fmt::format(
      "precise vec4 out_position;\nvec4 out_varyings[{}];\nuint out_runaway;\n"
      "void run_vertex(int vertex_id) {{\n",
      std::max(program_.varyings(), 1U));
  for (std::size_t i = 0; i < vertex_.inputs.size(); ++i) {
    text += assign(vertex_.inputs[i], 0, "", attribute_values_[i]);
  }
  std::string results = "  out_runaway = 0u;\n";
  for (const Variable& output : vertex_.outputs) {
    for (std::uint32_t n = 0; n < output.type.total_vectors(); ++n)
      text += assign(output, n, "", "0");
    if (output.name == kRunawayOutput) results += fmt::format("  out_runaway = {};\n", output.glsl);
    if (is_position(output, hlsl_)) {
      results += fmt::format("  out_position = {};\n", widen(output.glsl, output.type.components));
    }
  }
  text += "  im_main();\n" + results;
  for (std::uint32_t i = 0; i < program_.varyings(); ++i) {
    text += fmt::format("  out_varyings[{}] = vec4(0);\n", i);
  }
  for (const Varying& varying : varyings_) {
    const Variable& input = *varying.input;
    const std::uint32_t index = input.index + varying.vector;
    const auto output = std::ranges::find_if(vertex_.outputs, [&](const Variable& v) {
      return v.semantic == input.semantic && index >= v.index &&
             index < v.index + v.type.total_vectors();
    });
    if (output == vertex_.outputs.end()) continue;  // Never written, so it reads as zero.
    const bool real = input.type.scalar == Scalar::Float;
    std::string value = widen(vector_of(*output, index - output->index), output->type.components,
                              real ? Scalar::Float : Scalar::Int);
    if (!real) value = fmt::format("intBitsToFloat({})", value);
    text += fmt::format("  out_varyings[{}].{} = {}.{};\n", varying.offset / 4,
                        swizzle(varying.offset, input.type.components), value,
                        swizzle(0, input.type.components));
  }
  return text + "}\n";
}

std::string Glue::fragment_text(std::uint32_t lanes) const {
  std::string before;
  std::string after;
  for (std::uint32_t lane = 0; lane < lanes; ++lane) {
    const std::string suffix = lanes > 1 ? fmt::format("_{}", lane) : "";
    for (const Variable& input : fragment_.inputs) {
      if (const std::string value = system_input(input, lane); !value.empty()) {
        before += assign(input, 0, suffix, value);
      }
    }
    for (const Varying& varying : varyings_) {
      const ValueType& type = varying.input->type;
      std::string value =
          fmt::format("in_varyings[{}].{}", lane * program_.varyings() + varying.offset / 4,
                      swizzle(varying.offset, type.components));
      if (type.scalar != Scalar::Float) value = fmt::format("floatBitsToInt({})", value);
      before += assign(*varying.input, varying.vector, suffix, value);
    }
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
      } else if (is_depth(output)) {
        after += fmt::format("  out_depth[{}] = float({});\n", lane, value);
      } else {
        after += fmt::format("  out_color[{}] = {};\n", lane, widen(value, output.type.components));
      }
    }
  }
  // Several kernels hold the quad form, and each must round it in the same way.
  const char* qualifier = lanes > 1 ? "precise " : "";
  return uniform_loader(fragment_, program_.fragment) +
         fmt::format(
             "vec4 in_varyings[{1}];\nvec4 in_coord[{0}];\nbool in_front;\n{4}vec4 "
             "out_color[{0}];\n"
             "{4}float out_depth[{0}];\n{4}bool out_discarded[{0}];\nuint out_runaway[{0}];\n"
             "void run_fragment() {{\n{2}  im_main();\n{3}}}\n",
             lanes, std::max(lanes * program_.varyings(), 1U), before, after, qualifier);
}

}  // namespace impasto
