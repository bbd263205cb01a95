// The route from source to program: glslang, legalize, privatize, lockstep, SPIRV-Cross, glue.
#include <fmt/core.h>

#include "cross.h"
#include "fail.h"
#include "glue.h"
#include "impasto/limits.h"
#include "legalize.h"
#include "lockstep.h"
#include "saved_programs.h"

namespace impasto {
namespace {

// SPIR-V numbers conversions, arithmetic, logic, bit operations and derivatives in one range.
void measure(const spirv::Module& fragment, Program& program) {
  for (const spirv::Instruction& instruction : fragment.code) {
    const spv::Op op = instruction.op;
    if (op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageDrefGather)
      ++program.texture_samples;
    if (op == spv::OpExtInst || (op >= spv::OpConvertFToU && op <= spv::OpFwidthCoarse))
      ++program.instructions;
    if (op == spv::OpImageQueryLod || (op >= spv::OpDPdx && op <= spv::OpFwidthCoarse))
      program.reads_derivatives = true;
  }
}

std::shared_ptr<const Program> link(const spirv::Words& vertex_words,
                                    const spirv::Words& fragment_words, bool hlsl,
                                    const SourceLocation& where) {
  auto program = std::make_shared<Program>();
  program->where = where;
  spirv::Module vertex = legalize(vertex_words, ShaderStage::Vertex, hlsl, *program);
  spirv::Module fragment = legalize(fragment_words, ShaderStage::Fragment, hlsl, *program);
  measure(fragment, *program);
  const Glue glue(privatize(vertex, where), privatize(fragment, where), hlsl, *program);

  const GlslFunction vertex_function = to_glsl(vertex, 0, where);
  program->textures = vertex_function.textures;
  program->vertex_textures = static_cast<std::uint32_t>(program->textures.size());
  const GlslFunction fragment_function = to_glsl(fragment, program->vertex_textures, where);
  for (const TextureSlot& slot : fragment_function.textures) program->textures.push_back(slot);
  if (program->textures.size() > limits::kMaxTexturesPerProgram) {
    fail_unsupported(where, fmt::format("the program is over the limit of {} textures",
                                        limits::kMaxTexturesPerProgram));
  }
  const spirv::Module quad = quad_lockstep(spirv::Module(fragment.binary()), where);

  program->vertex.glsl = vertex_function.text + glue.vertex_text();
  program->fragment.glsl = fragment_function.text + glue.fragment_text(1);
  program->quad_glsl = to_glsl(quad, program->vertex_textures, where).text + glue.fragment_text(4);
  return program;
}

std::shared_ptr<const Program> translate(const HlslSource& source) {
  const spirv::Words vertex = hlsl_to_spirv(source, ShaderStage::Vertex);
  return link(vertex, hlsl_to_spirv(source, ShaderStage::Fragment), true, source.where);
}

}  // namespace

std::shared_ptr<const Program> compile_hlsl(const HlslSource& source) {
  return translate_once(source, translate);
}

std::shared_ptr<const Program> compile_glsl(const std::string& name, const std::string& vertex,
                                            const std::string& fragment) {
  const spirv::Words vertex_words = glsl_to_spirv(name + ".vert", vertex, ShaderStage::Vertex);
  return link(vertex_words, glsl_to_spirv(name + ".frag", fragment, ShaderStage::Fragment), false,
              {name});
}

}  // namespace impasto
