#include "interface.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "array_fetch.h"
#include "fail.h"
#include "impasto/frame.h"

namespace impasto {
namespace {

using spirv::Id;
using spirv::Instruction;
using spirv::Module;

constexpr std::string_view kUniformPrefix = "im_uniforms";

// What the glue knows a system value by.
std::optional<spv::BuiltIn> builtin_of(const std::string& semantic, ShaderStage stage,
                                       bool is_input) {
  static const std::map<std::string_view, spv::BuiltIn> kEverywhere = {
      {"SV_CLIPDISTANCE", spv::BuiltInClipDistance},
      {"SV_CULLDISTANCE", spv::BuiltInCullDistance},
      {"SV_TESSFACTOR", spv::BuiltInTessLevelOuter},
      {"SV_INSIDETESSFACTOR", spv::BuiltInTessLevelInner},
      {"SV_OUTPUTCONTROLPOINTID", spv::BuiltInInvocationId},
      {"SV_PRIMITIVEID", spv::BuiltInPrimitiveId},
      {"SV_RENDERTARGETARRAYINDEX", spv::BuiltInLayer},
      {"SV_VIEWPORTARRAYINDEX", spv::BuiltInViewportIndex}};
  static const std::map<std::string_view, spv::BuiltIn> kOfVertexInputs = {
      {"SV_VERTEXID", spv::BuiltInVertexIndex}, {"SV_INSTANCEID", spv::BuiltInInstanceIndex}};
  static const std::map<std::string_view, spv::BuiltIn> kOfFragments = {
      {"SV_ISFRONTFACE", spv::BuiltInFrontFacing},
      {"SV_SAMPLEINDEX", spv::BuiltInSampleId},
      {"SV_COVERAGE", spv::BuiltInSampleMask},
      {"SV_STENCILREF", spv::BuiltInFragStencilRefEXT},
      {"SV_DEPTH", spv::BuiltInFragDepth},
      {"DEPTH", spv::BuiltInFragDepth},
      {"SV_DEPTHGREATEREQUAL", spv::BuiltInFragDepth},
      {"SV_DEPTHLESSEQUAL", spv::BuiltInFragDepth}};
  if (kEverywhere.contains(semantic)) return kEverywhere.at(semantic);
  if (semantic == "PSIZE" && !is_input) return spv::BuiltInPointSize;
  if (stage == ShaderStage::Vertex && is_input && kOfVertexInputs.contains(semantic))
    return kOfVertexInputs.at(semantic);
  // As an input, DEPTH is a name like any other.
  if (stage == ShaderStage::Fragment && kOfFragments.contains(semantic) &&
      !(is_input && semantic == "DEPTH"))
    return kOfFragments.at(semantic);
  return {};
}

class Privatizer {
 public:
  Privatizer(Module& module, const SpirvStage& source, ShaderStage stage,
             const SourceLocation& where)
      : module_(module), original_(module), source_(source), stage_(stage), where_(where) {}

  Interface run() {
    module_.names.clear();
    for (const Instruction& global : original_.globals) {
      if (global.op == spv::OpVariable) read_variable(global);
    }
    for (Instruction& global : module_.globals) {
      if (global.op != spv::OpVariable && global.op != spv::OpTypePointer) continue;
      std::uint32_t& storage = global.operands[0];
      if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput ||
          storage == spv::StorageClassUniform) {
        storage = spv::StorageClassPrivate;
      }
    }
    std::erase_if(module_.decorations, [](const Instruction& decoration) {
      return decoration.op != spv::OpDecorate ||
             decoration.operands[1] != spv::DecorationNoContraction;
    });
    std::erase_if(module_.header,
                  [](const Instruction& i) { return i.op == spv::OpExecutionMode; });
    if (std::uint32_t& model = module_.entry_point().operands[0];
        model != spv::ExecutionModelFragment)
      model = spv::ExecutionModelVertex;  // SPIRV-Cross has rules of its own for the others.
    // SPIRV-Cross writes [unroll] and [branch] as macros that only its own header defines.
    for (Instruction& instruction : module_.code) {
      if (instruction.op == spv::OpSelectionMerge)
        instruction.operands = {instruction.operands[0], 0};
      if (instruction.op == spv::OpLoopMerge)
        instruction.operands = {instruction.operands[0], instruction.operands[1], 0};
    }
    return std::move(interface_);
  }

 private:
  void read_variable(const Instruction& variable) {
    const std::string name = original_.name(variable.result);
    const Instruction& type = original_.global(original_.pointee(variable.type));
    switch (variable.operands[0]) {
      case spv::StorageClassInput: read_varying(variable, type, "in", interface_.inputs); break;
      case spv::StorageClassOutput: read_varying(variable, type, "out", interface_.outputs); break;
      case spv::StorageClassUniform: read_block(variable, type); break;
      case spv::StorageClassUniformConstant: module_.add_name(variable.result, name); break;
      case spv::StorageClassPrivate: break;
      default: fail_unsupported(where_, fmt::format("the storage of '{}' is not supported", name));
    }
  }

  ValueType value_type(Id id, const std::string& name) const {
    const Instruction& type = original_.global(id);
    ValueType inner;
    switch (type.op) {
      case spv::OpTypeBool: return {Scalar::Bool};
      case spv::OpTypeFloat: return {Scalar::Float};
      case spv::OpTypeInt: return {type.operands[1] != 0 ? Scalar::Int : Scalar::Uint};
      case spv::OpTypeVector: return {value_type(type.operands[0], name).scalar, type.operands[1]};
      case spv::OpTypeMatrix:
        inner = value_type(type.operands[0], name);
        inner.vectors = type.operands[1];
        return inner;
      case spv::OpTypeArray:
        inner = value_type(type.operands[0], name);
        if (inner.elements != 0) break;
        inner.elements = original_.global(type.operands[1]).operands.at(0);
        return inner;
      default: break;
    }
    fail_unsupported(
        where_, fmt::format("'{}' is a struct or a nested array, which nothing can set", name));
  }

  // Names the members that the code touches, and returns their numbers.
  std::set<std::uint32_t> name_members(const Instruction& variable, const Instruction& type,
                                       const std::string& glsl) {
    module_.add_name(variable.result, glsl);
    std::set<std::uint32_t> used;
    for (const Instruction& use : original_.code) {
      if (use.op == spv::OpAccessChain && use.operands[0] == variable.result) {
        used.insert(original_.global(use.operands[1]).operands[0]);
      }
    }
    for (const std::uint32_t m : used)
      module_.add_member_name(type.result, m, fmt::format("m{}", m));
    return used;
  }

  void read_block(const Instruction& variable, const Instruction& type) {
    const std::string glsl = fmt::format("{}{}", kUniformPrefix, variable.result);
    for (const std::uint32_t member : name_members(variable, type, glsl)) {
      std::string name = original_.member_name(type.result, member);
      if (source_.hlsl != nullptr) name = source_.hlsl->uniforms.at(name);
      Variable& uniform = interface_.uniforms.emplace_back(Variable{
          fmt::format("{}.m{}", glsl, member), name, value_type(type.operands[member], name)});
      if (source_.initial.contains(name)) uniform.initial = source_.initial.at(name);
      if (uniform.type.elements != 0) leave_in_place(variable.result, member, uniform);
    }
  }

  void leave_in_place(Id block, std::uint32_t member, Variable& array) {
    constexpr std::uint32_t kMostToCopy = 64;
    const std::string first = fmt::format("{}{}_first{}", kUniformPrefix, block, member);
    const Id variable = module_.add_variable(spv::StorageClassPrivate,
                                             module_.intern(spv::OpTypeInt, 0, {32, 1}), first);
    array.fetched = fetch_array(module_, block, member, array.type, variable);
    if (array.fetched) {
      array.glsl = first;
    } else if (array.type.total_vectors() > kMostToCopy) {
      fail_unsupported(
          where_, fmt::format("'{}' is copied whole, which arrays of over {} vectors cannot be",
                              array.name, kMostToCopy));
    }
  }

  void read_varying(const Instruction& variable, const Instruction& type, const char* direction,
                    std::vector<Variable>& found) {
    const Id id = variable.result;
    Variable varying{fmt::format("im_{}{}", direction, varyings_++), original_.name(id)};
    if (type.op == spv::OpTypeStruct && original_.name(type.result) == "gl_PerVertex") {
      const std::set<std::uint32_t> members = name_members(variable, type, varying.glsl);
      if (members.upper_bound(1) != members.end())
        found.push_back({.builtin = spv::BuiltInClipDistance});
      if (members.contains(0)) {
        found.push_back({.glsl = varying.glsl + ".m0",
                         .type = {Scalar::Float, 4},
                         .builtin = spv::BuiltInPosition});
      }
      if (members.contains(1))
        found.push_back({.glsl = varying.glsl + ".m1", .builtin = spv::BuiltInPointSize});
      return;
    }
    module_.add_name(id, varying.glsl);
    if (source_.hlsl != nullptr && source_.hlsl->variables.contains(varying.name)) {
      const hlsl::StageVariable& own = source_.hlsl->variables.at(varying.name);
      varying = {.glsl = varying.glsl,
                 .name = own.name,
                 .semantic = own.semantic,
                 .index = own.index,
                 .builtin = builtin_of(own.semantic, stage_, &found == &interface_.inputs),
                 .interpolation = own.interpolation,
                 .corners = own.corners};
    } else {
      varying.semantic = varying.name;
      if (const auto* builtin = original_.decoration(id, spv::DecorationBuiltIn))
        varying.builtin = static_cast<spv::BuiltIn>(builtin->operands[2]);
      for (const auto& [decoration, modifier] :
           {std::pair{spv::DecorationNoPerspective, Interpolation::Linear},
            {spv::DecorationCentroid, Interpolation::Centroid},
            {spv::DecorationSample, Interpolation::EachSample}}) {
        if (original_.decoration(id, decoration) != nullptr)
          varying.interpolation = varying.interpolation | modifier;
      }
    }
    varying.type = value_type(varying.corners != 0 ? type.operands[0] : type.result, varying.name);
    if (original_.decoration(id, spv::DecorationFlat) != nullptr ||
        varying.type.scalar != Scalar::Float) {
      varying.interpolation = Interpolation::Flat;
    }
    // The instance's id is a uniform that differs from instance to instance, like any other such.
    if (varying.builtin == spv::BuiltInInstanceIndex) {
      return interface_.uniforms.push_back(
          {.glsl = varying.glsl, .name = kFirstInstance, .type = varying.type, .initial = {0}});
    }
    found.push_back(std::move(varying));
  }

  Module& module_;
  const Module original_;
  const SpirvStage& source_;
  const ShaderStage stage_;
  const SourceLocation& where_;
  Interface interface_;
  int varyings_ = 0;
};

}  // namespace

Interface privatize(Module& module, const SpirvStage& source, ShaderStage stage,
                    const SourceLocation& where) {
  return Privatizer(module, source, stage, where).run();
}

bool holds_uniforms(const Module& module, Id variable) {
  return module.global(variable).operands[0] == spv::StorageClassUniformConstant ||
         module.name(variable).starts_with(kUniformPrefix);
}

bool holds_output(const Module& module, Id variable) {
  return module.name(variable).starts_with("im_out");
}

}  // namespace impasto
