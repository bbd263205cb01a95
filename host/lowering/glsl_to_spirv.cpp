#include "glsl_to_spirv.h"

#include <fmt/core.h>
#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <sstream>

#include "compile.h"
#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

constexpr int kGlslVersion = 450;

// Its tables last until the process ends, since freeing them only takes time.
void start_glslang() { [[maybe_unused]] static const bool kStarted = glslang::InitializeProcess(); }

EShLanguage language_of(ShaderStage stage) {
  return stage == ShaderStage::Fragment   ? EShLangFragment
         : stage == ShaderStage::Geometry ? EShLangGeometry
                                          : EShLangVertex;
}

// Turns "'x' : undeclared identifier" into "undeclared identifier 'x'", and so on.
std::string reword(std::string_view text) {
  const std::size_t end = text.find("' : ");
  if (!text.starts_with('\'') || end == std::string_view::npos) return std::string(trim(text));
  const std::string_view token = text.substr(1, end - 1);
  const std::string_view cause = trim(text.substr(end + 4));
  if (token.empty()) return std::string(cause);
  if (cause == "undeclared identifier") {
    return fmt::format("undeclared identifier '{}'", token);
  }
  return fmt::format("'{}': {}", token, cause);
}

// Only the first error counts: glslang's later ones are echoes of it.
Diagnostic first_error(const std::string& log, const SourceLocation& fallback) {
  constexpr std::string_view kPrefix = "ERROR: ";
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(kPrefix)) continue;
    line.erase(0, kPrefix.size());
    for (std::size_t colon = line.find(':'); colon != std::string::npos;
         colon = line.find(':', colon + 1)) {
      const std::size_t end = line.find_first_not_of("0123456789", colon + 1);
      if (end == colon + 1 || end == std::string::npos || line.compare(end, 2, ": ") != 0) continue;
      const SourceLocation where{line.substr(0, colon), std::stoi(line.substr(colon + 1))};
      return {.where = where.file == "0" ? fallback : where,
              .message = reword(std::string_view(line).substr(end + 2))};
    }
    return {.where = fallback, .message = line};
  }
  return {.where = fallback, .message = std::string(trim(log))};
}

// Throws `Error`, with a line of `text`.
spirv::Words compile(const std::string& file, const std::string& text, ShaderStage stage,
                     bool has_loose_uniforms) {
  constexpr auto kRules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
  start_glslang();
  const EShLanguage language = language_of(stage);
  glslang::TShader shader(language);
  const char *start = text.c_str(), *name = file.c_str();
  shader.setStringsWithLengthsAndNames(&start, nullptr, &name, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_3);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_6);
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  if (has_loose_uniforms) shader.setEnvInputVulkanRulesRelaxed();
  const auto report = [&](const char* log) {
    const Diagnostic error = first_error(log, {file});
    fail(error.where, error.message, "compile");
  };
  if (!shader.parse(GetDefaultResources(), kGlslVersion, false, kRules))
    report(shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(kRules) || !program.mapIO()) report(program.getInfoLog());

  glslang::TIntermediate& tree = *program.getIntermediate(language);
  tree.setSourceFile(name);
  spv::SpvBuildLogger logger;
  glslang::SpvOptions options;
  options.generateDebugInfo = true;  // For the lines of loops.
  options.disableOptimizer = true;
  spirv::Words words;
  glslang::GlslangToSpv(tree, words, &logger, &options);
  if (const std::string log = logger.getAllMessages(); log.find("Missing") != std::string::npos)
    fail_unsupported({file},
                     "the compiler cannot translate this program: " + std::string(trim(log)));
  return words;
}

// Under Vulkan's rules a uniform loses its initializer, so these are read under OpenGL's.
InitialValues read_initializers(const std::string& file, const std::string& text,
                                ShaderStage stage) {
  bool may_have_one = false;
  for (std::size_t at = 0; (at = text.find("uniform", at)) != std::string::npos; ++at)
    may_have_one |= text.find('=', at) < text.find(';', at);
  if (!may_have_one) return {};
  glslang::TShader shader(language_of(stage));
  const char *start = text.c_str(), *name = file.c_str();
  shader.setStringsWithLengthsAndNames(&start, nullptr, &name, 1);
  // The parse carries on past what only Vulkan has, such as gl_VertexIndex.
  shader.parse(GetDefaultResources(), kGlslVersion, false,
               static_cast<EShMessages>(EShMsgAST | EShMsgCascadingErrors));
  InitialValues values;
  TIntermNode* root = shader.getIntermediate()->getTreeRoot();
  if (root == nullptr || root->getAsAggregate() == nullptr) return values;
  for (TIntermNode* part : root->getAsAggregate()->getSequence()) {
    const glslang::TIntermAggregate* globals = part->getAsAggregate();
    if (globals == nullptr || globals->getOp() != glslang::EOpLinkerObjects) continue;
    for (const TIntermNode* global : globals->getSequence()) {
      const glslang::TIntermSymbol& symbol = *global->getAsSymbolNode();
      for (int i = 0; symbol.getQualifier().storage == glslang::EvqUniform &&
                      i < symbol.getConstArray().size();
           ++i) {
        const glslang::TConstUnion& number = symbol.getConstArray()[i];
        const glslang::TBasicType type = number.getType();
        values[std::string(symbol.getName())].push_back(
            type == glslang::EbtInt    ? number.getIConst()
            : type == glslang::EbtUint ? static_cast<double>(number.getUConst())
            : type == glslang::EbtBool ? static_cast<double>(number.getBConst())
                                       : number.getDConst());
      }
    }
  }
  return values;
}

}  // namespace

SpirvStage glsl_to_spirv(const std::string& file, const std::string& text, ShaderStage stage) {
  return {compile(file, text, stage, true), nullptr, read_initializers(file, text, stage)};
}

SpirvStage glsl_to_spirv(const hlsl::GlslStage& translated, ShaderStage stage) {
  try {
    return {compile("translated", translated.text, stage, false), &translated};
  } catch (const Error& error) {
    fail_unsupported(translated.origin_of(error.diagnostic().where.line),
                     "the compiler cannot translate this program: " + error.diagnostic().message);
  }
}

std::optional<std::string> find_compute_error(const std::string& glsl) {
  start_glslang();
  glslang::TShader shader(EShLangCompute);
  const char* text = glsl.c_str();
  shader.setStrings(&text, 1);
  shader.setPreamble("#define precise\n");  // glslang can crash as it traces this through structs.
  if (shader.parse(GetDefaultResources(), kGlslVersion, false, EShMsgDefault)) return {};
  const Diagnostic error = first_error(shader.getInfoLog(), {});
  return fmt::format("line {}: {}", error.where.line, error.message);
}

}  // namespace impasto
