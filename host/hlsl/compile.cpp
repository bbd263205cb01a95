// The route from source to program: glslang, legalize, clamp, privatize, lockstep, SPIRV-Cross,
// glue.
#include <fmt/core.h>

#include <map>

#include "bounds.h"
#include "cross.h"
#include "fail.h"
#include "glue.h"
#include "impasto/limits.h"
#include "invariance.h"
#include "legalize.h"
#include "lockstep.h"
#include "saved_programs.h"
#include "stage_modes.h"

namespace impasto {
namespace {

bool samples_texture(spv::Op op) {
  return op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageDrefGather;
}

// SPIR-V numbers conversions, arithmetic, logic, bit operations and derivatives in one range.
bool is_arithmetic(spv::Op op) {
  return op == spv::OpExtInst || (op >= spv::OpConvertFToU && op <= spv::OpFwidthCoarse);
}

void measure(const spirv::Module& fragment, Program& program) {
  for (const spirv::Instruction& instruction : fragment.code) {
    const spv::Op op = instruction.op;
    if (samples_texture(op)) ++program.texture_samples;
    if (is_arithmetic(op)) ++program.instructions;
    if (op == spv::OpImageQueryLod || (op >= spv::OpDPdx && op <= spv::OpFwidthCoarse))
      program.reads_derivatives = true;
  }
  // Even a colour that is only passed on costs something.
  if (program.instructions + program.texture_samples == 0) program.instructions = 1;
}

// See compiled.h. A pass of any loop is taken to be as long as one of the longest.
std::string steps_function(const spirv::Module& module) {
  constexpr std::uint32_t kStepsToSample = 8;
  std::uint32_t steps = 0, longest_loop = 0, before_loop = 0;
  spirv::Id loop_end = 0;  // The merge block of the outermost loop at hand.
  for (const spirv::Instruction& instruction : module.code) {
    const spv::Op op = instruction.op;
    steps += samples_texture(op) ? kStepsToSample : is_arithmetic(op) ? 1 : 0;
    if (op == spv::OpLoopMerge && loop_end == 0) {
      loop_end = instruction.operands[0];
      before_loop = steps;
    }
    if (loop_end != 0) longest_loop = std::max(longest_loop, steps - before_loop);
    if (instruction.result == loop_end) loop_end = 0;
  }
  return fmt::format("uint steps_of(uint passes) {{ return {}u + passes * {}u; }}\n", steps,
                     longest_loop);
}

using StageWords = std::map<ShaderStage, spirv::Words>;

// Where each stage before the fragment stage goes.
std::vector<VertexStage> declare_stages(const StageWords& words, Program& program) {
  const auto module = [&](ShaderStage stage) { return spirv::Module(words.at(stage)); };
  std::vector<VertexStage> stages{{ShaderStage::Vertex, &program.vertex}};
  if (words.contains(ShaderStage::Hull)) {
    Tessellation& tessellation = program.tessellation.emplace(
        read_tessellation(module(ShaderStage::Hull), module(ShaderStage::Domain), program.where));
    stages.push_back({ShaderStage::Hull, &tessellation.hull});
    stages.push_back({ShaderStage::Domain, &tessellation.domain});
  }
  if (words.contains(ShaderStage::Geometry)) {
    Geometry& geometry =
        program.geometry.emplace(read_geometry(module(ShaderStage::Geometry), program.where));
    if (program.tessellation && geometry.input != Topology::Triangles)
      fail(program.where, "after tessellation, a geometry function must take triangles", "compile");
    stages.push_back({ShaderStage::Geometry, &geometry.stage});
  }
  return stages;
}

// The function's textures take the next units.
std::string translate_function(const spirv::Module& module, Program& program) {
  std::vector<TextureSlot>& textures = program.textures;
  GlslFunction function =
      to_glsl(module, static_cast<std::uint32_t>(textures.size()), program.where);
  textures.insert(textures.end(), function.textures.begin(), function.textures.end());
  if (textures.size() > limits::kMaxTexturesPerProgram) {
    fail_unsupported(program.where, fmt::format("the program is over the limit of {} textures",
                                                limits::kMaxTexturesPerProgram));
  }
  return std::move(function.text);
}

std::shared_ptr<const Program> link(const StageWords& words, bool hlsl,
                                    const SourceLocation& where) {
  auto program = std::make_shared<Program>();
  program->where = where;
  std::vector<VertexStage> stages = declare_stages(words, *program);
  for (auto& [kind, stage, interface] : stages) {
    spirv::Module module = legalize(words.at(kind), kind, hlsl, *program);
    clamp_accesses(module);
    interface = privatize(module, where);
    stage->glsl = translate_function(module, *program) + steps_function(module);
  }
  program->vertex_textures = static_cast<std::uint32_t>(program->textures.size());

  spirv::Module fragment =
      legalize(words.at(ShaderStage::Fragment), ShaderStage::Fragment, hlsl, *program);
  measure(fragment, *program);
  clamp_accesses(fragment);
  const Interface interface = privatize(fragment, where);
  const FragmentGlue glue(interface, stages.back().interface, hlsl, *program);
  glue_vertex_stages(stages, glue.link(), hlsl, *program);
  program->fragment.glsl = translate_function(fragment, *program) + glue.text(1);
  spirv::Module quad = quad_lockstep(spirv::Module(fragment.binary()), where);
  make_outputs_precise(quad);  // Several kernels hold it, and each must round it in the same way.
  program->quad_glsl =
      to_glsl(quad, program->vertex_textures, where).text + steps_function(fragment) + glue.text(4);
  return program;
}

std::shared_ptr<const Program> translate(const HlslSource& source) {
  if (source.hull_entry.empty() != source.domain_entry.empty())
    fail(source.where, "'#pragma hull' and '#pragma domain' need each other", "entry-point");
  StageWords words;
  for (const ShaderStage stage : {ShaderStage::Vertex, ShaderStage::Hull, ShaderStage::Domain,
                                  ShaderStage::Geometry, ShaderStage::Fragment}) {
    if (!entry_of(source, stage).empty()) words[stage] = hlsl_to_spirv(source, stage);
  }
  try {
    return link(words, true, source.where);
  } catch (
      const std::logic_error& error) {  // glslang lets some mistakes through, as broken SPIR-V.
    fail_unsupported(source.where,
                     fmt::format("the compiler cannot translate this program: {}", error.what()));
  }
}

}  // namespace

std::shared_ptr<const Program> compile_hlsl(const HlslSource& source) {
  return translate_once(source, translate);
}

std::shared_ptr<const Program> compile_glsl(const std::string& name, const std::string& vertex,
                                            const std::string& fragment) {
  return link(
      {{ShaderStage::Vertex, glsl_to_spirv(name + ".vert", vertex, ShaderStage::Vertex)},
       {ShaderStage::Fragment, glsl_to_spirv(name + ".frag", fragment, ShaderStage::Fragment)}},
      false, {name});
}

}  // namespace impasto
