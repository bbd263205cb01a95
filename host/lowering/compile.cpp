// The route from source to program: GLSL, glslang, legalize, privatize, lockstep, SPIRV-Cross,
// glue.
#include "compile.h"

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

using Stages = std::map<ShaderStage, SpirvStage>;

// Where each stage before the fragment stage goes.
std::vector<VertexStage> declare_stages(Program& program) {
  std::vector<VertexStage> stages{{ShaderStage::Vertex, &program.vertex}};
  if (program.tessellation) {
    stages.push_back({ShaderStage::Hull, &program.tessellation->hull});
    stages.push_back({ShaderStage::Domain, &program.tessellation->domain});
  }
  if (program.geometry) stages.push_back({ShaderStage::Geometry, &program.geometry->stage});
  return stages;
}

// The function's textures take the next units.
std::string translate_function(const spirv::Module& module, const SpirvStage& source,
                               Program& program) {
  std::vector<TextureSlot>& textures = program.textures;
  GlslFunction function =
      to_glsl(module, source, static_cast<std::uint32_t>(textures.size()), program.where);
  textures.insert(textures.end(), function.textures.begin(), function.textures.end());
  if (textures.size() > limits::kMaxTexturesPerProgram) {
    fail_unsupported(program.where, fmt::format("the program is over the limit of {} textures",
                                                limits::kMaxTexturesPerProgram));
  }
  return std::move(function.text);
}

// `declared` has the program's place, and what its attributes say of tessellation and geometry.
std::shared_ptr<const Program> link(const Stages& sources, Program declared) {
  auto program = std::make_shared<Program>(std::move(declared));
  const SourceLocation& where = program->where;
  std::vector<VertexStage> stages = declare_stages(*program);
  for (auto& [kind, stage, interface] : stages) {
    spirv::Module module = legalize(sources.at(kind), kind, *program);
    guard_texel_loads(module);
    interface = privatize(module, sources.at(kind), kind, where);
    stage->glsl = translate_function(module, sources.at(kind), *program) + steps_function(module);
  }
  program->vertex_textures = static_cast<std::uint32_t>(program->textures.size());

  const SpirvStage& source = sources.at(ShaderStage::Fragment);
  const bool hlsl = source.hlsl != nullptr;
  spirv::Module fragment = legalize(source, ShaderStage::Fragment, *program);
  measure(fragment, *program);
  guard_texel_loads(fragment);
  const Interface interface = privatize(fragment, source, ShaderStage::Fragment, where);
  const FragmentGlue glue(interface, stages.back().interface, hlsl, *program);
  glue_vertex_stages(stages, glue.link(), hlsl, *program);
  program->fragment.glsl = translate_function(fragment, source, *program) + glue.text(1);
  spirv::Module quad = quad_lockstep(spirv::Module(fragment.binary()), where);
  make_outputs_precise(quad);  // Several kernels hold it, and each must round it in the same way.
  program->quad_glsl = to_glsl(quad, source, program->vertex_textures, where).text +
                       steps_function(fragment) + glue.text(4);
  return program;
}

std::shared_ptr<const Program> translate(const HlslSource& source) {
  const hlsl::GlslProgram translated = hlsl::translate_to_glsl(source);
  Stages stages;
  for (const auto& [stage, glsl] : translated.stages) stages[stage] = glsl_to_spirv(glsl, stage);
  return link(stages, {.where = source.where,
                       .tessellation = translated.tessellation,
                       .geometry = translated.geometry});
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
      {.where = {name}});
}

}  // namespace impasto
