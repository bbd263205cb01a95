#include "front_end.h"

#include <fmt/core.h>
#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <array>
#include <deque>
#include <exception>
#include <sstream>

#include "fail.h"
#include "impasto/limits.h"
#include "stage_source.h"
#include "text.h"
#include "tree_repairs.h"

namespace impasto {
namespace {

constexpr int kGlslVersion = 450;
constexpr std::array kLanguages = {EShLangVertex, EShLangTessControl, EShLangTessEvaluation,
                                   EShLangGeometry, EShLangFragment};

void start_glslang() {
  static const struct Process {
    Process() { glslang::InitializeProcess(); }
    ~Process() { glslang::FinalizeProcess(); }
  } process;
}

class Includer : public glslang::TShader::Includer {
 public:
  explicit Includer(const HlslSource& source) : source_(source) {}

  IncludeResult* includeLocal(const char* name, const char* includer, std::size_t depth) override {
    constexpr std::size_t kMaxIncludes = 4096;
    if (error_) return nullptr;
    try {  // glslang is built without exceptions, so none may pass through it.
      if (depth > limits::kMaxNesting || files_.size() > kMaxIncludes) {
        fail({includer}, fmt::format("'{}' is included without end", name), "include-cycle",
             "guard it with #ifndef");
      }
      std::optional<IncludedFile> file =
          source_.include ? source_.include(name, includer) : std::nullopt;
      if (!file) return nullptr;
      const IncludedFile& kept = files_.emplace_back(std::move(*file));
      return &results_.emplace_back(kept.name, kept.text.data(), kept.text.size(), nullptr);
    } catch (const Error&) {
      error_ = std::current_exception();
      return nullptr;
    }
  }
  IncludeResult* includeSystem(const char* name, const char* includer, std::size_t depth) override {
    return includeLocal(name, includer, depth);
  }
  void releaseInclude(IncludeResult* /*result*/) override {}
  std::exception_ptr error() const { return error_; }

 private:
  const HlslSource& source_;
  std::deque<IncludedFile> files_;
  std::deque<IncludeResult> results_;
  std::exception_ptr error_;
};

// Turns "'x' : unknown variable" into "unknown variable 'x'", and so on.
std::string reword(std::string_view text) {
  const std::size_t end = text.find("' : ");
  if (!text.starts_with('\'') || end == std::string_view::npos) return std::string(trim(text));
  const std::string_view token = text.substr(1, end - 1);
  const std::string_view cause = trim(text.substr(end + 4));
  constexpr std::string_view kNoInclude = "Could not process include directive for header name: ";
  if (cause.starts_with(kNoInclude)) {
    return fmt::format("cannot find the include '{}'", cause.substr(kNoInclude.size()));
  }
  if (token == kAppendCheck) return "Append takes one vertex, of the type of its stream";
  if (token.empty()) return std::string(cause);
  if (cause == "Expected") return fmt::format("syntax error: expected {}", token);
  if (cause == "unknown variable" || cause == "undeclared identifier") {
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

class Compilation {
 public:
  Compilation(ShaderStage stage, glslang::EShSource language, std::string text,
              SourceLocation where)
      : stage_(kLanguages.at(static_cast<std::size_t>(stage))),
        text_(std::move(text)),
        where_(std::move(where)),
        shader_(stage_) {
    shader_.setStringsWithLengthsAndNames(&text_start_, nullptr, &file_name_, 1);
    shader_.setEnvInput(language, stage_, glslang::EShClientVulkan, 100);
    shader_.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_3);
    shader_.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_6);
    shader_.setAutoMapBindings(true);
    shader_.setAutoMapLocations(true);
  }

  glslang::TShader& shader() { return shader_; }

  void parse(int flags, Includer& includer) {
    messages_ = static_cast<EShMessages>(flags | EShMsgSpvRules | EShMsgVulkanRules);
    if (shader_.parse(GetDefaultResources(), kGlslVersion, false, messages_, includer)) return;
    report(includer);
  }

  std::string preprocess(Includer& includer) {
    std::string text;
    if (!shader_.preprocess(GetDefaultResources(), kGlslVersion, ENoProfile, false, false,
                            EShMsgReadHlsl, &text, includer))
      report(includer);
    return text;
  }

  [[noreturn]] void report(const Includer& includer) {
    const Diagnostic error = first_error(shader_.getInfoLog(), where_);
    if (!includer.error()) fail(error.where, error.message, "compile");
    try {
      std::rethrow_exception(includer.error());
    } catch (const Error& cause) {  // Only glslang knows the line of the #include.
      Diagnostic placed = cause.diagnostic();
      placed.where = error.where;
      throw Error(cause.kind(), placed);
    }
  }

  spirv::Words link() {
    glslang::TProgram program;
    program.addShader(&shader_);
    if (!program.link(messages_) || !program.mapIO()) {
      const Diagnostic error = first_error(program.getInfoLog(), where_);
      fail(error.where, error.message, "compile");
    }
    glslang::TIntermediate& tree = *program.getIntermediate(stage_);
    tree.setSourceFile(file_name_);
    spv::SpvBuildLogger logger;
    glslang::SpvOptions options;
    options.generateDebugInfo = true;  // For the lines of loops.
    options.disableOptimizer = true;
    spirv::Words words;
    glslang::GlslangToSpv(tree, words, &logger, &options);
    if (const std::string log = logger.getAllMessages(); log.find("Missing") != std::string::npos) {
      fail_unsupported(where_,
                       "the compiler cannot translate this program: " + std::string(trim(log)));
    }
    return words;
  }

 private:
  EShLanguage stage_;
  std::string text_;
  SourceLocation where_;
  const char* text_start_ = text_.c_str();
  const char* file_name_ = where_.file.c_str();
  glslang::TShader shader_;
  EShMessages messages_ = EShMsgDefault;
};

}  // namespace

const char* name_of(ShaderStage stage) {
  return std::array{"vertex", "hull", "domain", "geometry", "fragment"}.at(
      static_cast<std::size_t>(stage));
}

const std::string& entry_of(const HlslSource& source, ShaderStage stage) {
  return *std::array{&source.vertex_entry, &source.hull_entry, &source.domain_entry,
                     &source.geometry_entry, &source.fragment_entry}
              .at(static_cast<std::size_t>(stage));
}

spirv::Words hlsl_to_spirv(const HlslSource& source, ShaderStage stage) {
  start_glslang();
  const std::string& entry = entry_of(source, stage);
  std::string text = fmt::format("{}#define SHADER_STAGE_{} 1\n{}", kMulMarker,
                                 upper(name_of(stage)), source.text);
  if (stage != ShaderStage::Vertex && stage != ShaderStage::Fragment) {
    Includer includer(source);
    text = prepare_stage(
        Compilation(stage, glslang::EShSourceHlsl, text, source.where).preprocess(includer), source,
        stage);
  }
  Compilation compilation(stage, glslang::EShSourceHlsl, std::move(text), source.where);
  glslang::TShader& shader = compilation.shader();
  shader.setEntryPoint(entry.c_str());
  shader.setEnvTargetHlslFunctionality1();
  Includer includer(source);
  compilation.parse(EShMsgReadHlsl | EShMsgHlslDX9Compatible | EShMsgHlslLegalization, includer);
  if (shader.getIntermediate()->getNumEntryPoints() == 0) {
    fail(source.where, fmt::format("the {} function '{}' is not defined", name_of(stage), entry),
         "entry-point");
  }
  TIntermNode& root = *shader.getIntermediate()->getTreeRoot();
  if (stage == ShaderStage::Vertex) {  // It is compiled first, and its tree has every function.
    for (const std::string& later : {source.hull_entry, source.domain_entry, source.geometry_entry})
      refuse_arrays_in_corners(root, later, later == source.hull_entry, source.where);
  }
  // Without a count, linking would complain in GLSL's words. read_geometry refuses this one.
  if (stage == ShaderStage::Hull || stage == ShaderStage::Geometry)
    shader.getIntermediate()->setVertices(0);
  if (stage == ShaderStage::Hull) repair_output_patch(root, entry);
  repair_tree(root);
  return compilation.link();
}

spirv::Words glsl_to_spirv(const std::string& file, const std::string& text, ShaderStage stage) {
  start_glslang();
  Compilation compilation(stage, glslang::EShSourceGlsl, text, {file});
  compilation.shader().setEnvInputVulkanRulesRelaxed();  // Allows uniforms outside blocks.
  const HlslSource no_includes;
  Includer includer(no_includes);
  compilation.parse(EShMsgDefault, includer);
  return compilation.link();
}

std::string preprocess_hlsl(const HlslSource& source) {
  start_glslang();
  Includer includer(source);
  return Compilation(ShaderStage::Fragment, glslang::EShSourceHlsl, source.text, source.where)
      .preprocess(includer);
}

std::optional<std::string> find_compute_error(const std::string& glsl) {
  start_glslang();
  glslang::TShader shader(EShLangCompute);
  const char* text = glsl.c_str();
  shader.setStrings(&text, 1);
  if (shader.parse(GetDefaultResources(), kGlslVersion, false, EShMsgDefault)) return {};
  const Diagnostic error = first_error(shader.getInfoLog(), {});
  return fmt::format("line {}: {}", error.where.line, error.message);
}

}  // namespace impasto
