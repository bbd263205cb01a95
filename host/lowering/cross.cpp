#include "cross.h"

#include <fmt/core.h>

#include <spirv_cross/spirv_glsl.hpp>

#include "array_fetch.h"
#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

// The kernel that includes the function supplies the #version line and the layout of its stage.
class FunctionCompiler : public spirv_cross::CompilerGLSL {
 public:
  explicit FunctionCompiler(const spirv::Module& module) : CompilerGLSL(module.binary()) {
    // A marked result is declared `precise` only if it gets a variable of its own.
    for (const spirv::Instruction& decoration : module.decorations) {
      if (decoration.operands[1] == spv::DecorationNoContraction)
        forced_temporaries.insert(decoration.operands[0]);
    }
  }

 private:
  void emit_header() override {}

  void emit_glsl_op(std::uint32_t type, std::uint32_t result, std::uint32_t op,
                    const std::uint32_t* arguments, std::uint32_t count) override {
    if (op == kFetchUniform) return emit_unary_func_op(type, result, arguments[0], "fetch_uniform");
    CompilerGLSL::emit_glsl_op(type, result, op, arguments, count);
  }
};

// A sampler is named for its texture (`sampler_MainTex`) or for its state (`sampler_point_clamp`).
void read_sampler_name(const std::string& name, TextureSlot& slot) {
  const std::string words = lower(name);
  const auto has = [&](const char* word) { return words.find(word) != std::string::npos; };
  if ((has("point") || has("linear")) && (has("clamp") || has("repeat") || has("mirror"))) {
    // A mode may be for one axis, as in `sampler_linear_clampU_repeatV`.
    const auto wrap_along = [&](char axis) {
      constexpr std::array kWraps = {
          std::pair{"clamp", Wrap::Clamp}, std::pair{"repeat", Wrap::Repeat},
          std::pair{"mirroronce", Wrap::MirrorOnce}, std::pair{"mirror", Wrap::Mirror}};
      for (const std::string& suffix : {std::string{axis}, std::string{}}) {
        for (const auto& [word, wrap] : kWraps) {
          if (has((word + suffix).c_str())) return wrap;
        }
      }
      return Wrap::Repeat;
    };
    const Filter linear = has("trilinear") ? Filter::Trilinear : Filter::Bilinear;
    slot.sampler = Sampler{wrap_along('u'), wrap_along('v'), has("point") ? Filter::Point : linear};
  } else if (constexpr std::string_view kPrefix = "sampler"; name.starts_with(kPrefix)) {
    slot.sampler_of = name.substr(kPrefix.size());
  }
}

TextureKind kind_of(const spirv_cross::SPIRType& type, const std::string& name,
                    const SourceLocation& where) {
  const auto& image = type.image;
  if (type.array.empty() && !image.ms && !image.depth) {
    if (image.dim == spv::Dim2D) return image.arrayed ? TextureKind::Array : TextureKind::Flat;
    if (image.dim == spv::Dim3D) return TextureKind::Volume;
    if (image.dim == spv::DimCube && !image.arrayed) return TextureKind::Cube;
  }
  fail_unsupported(where, fmt::format("'{}' is not a 2D, 2D array, 3D or cube texture", name));
}

// An infinity is written as its bits, which not every compiler can make a constant of.
std::string without_unfoldable_consts(std::string text) {
  constexpr std::string_view kConst = "\nconst ";
  for (std::size_t at = 0; (at = text.find(kConst, at)) != std::string::npos; ++at) {
    const std::string_view line = std::string_view(text).substr(at, text.find(';', at) - at);
    if (line.find("BitsToFloat") != std::string_view::npos) text.replace(at, kConst.size(), "\n");
  }
  return text;
}

GlslFunction translate(const spirv::Module& module, const SpirvStage& source,
                       std::uint32_t first_unit, const SourceLocation& where) {
  FunctionCompiler compiler(module);
  spirv_cross::CompilerGLSL::Options options;
  options.version = 450;
  options.force_zero_initialized_variables = true;  // Both backends must read the same garbage.
  compiler.set_common_options(options);
  compiler.build_dummy_sampler_for_combined_images();
  compiler.build_combined_image_samplers();

  const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
  if (!resources.storage_images.empty())
    fail_unsupported(where, "writable textures are not supported");
  GlslFunction function;
  for (const spirv_cross::Resource& resource : resources.sampled_images) {
    TextureSlot slot{module.name(resource.id)};
    for (const auto& pair : compiler.get_combined_image_samplers()) {
      if (pair.combined_id != resource.id) continue;
      slot.name = module.name(pair.image_id);
      read_sampler_name(module.name(pair.sampler_id), slot);
    }
    if (source.hlsl != nullptr) {
      const hlsl::StageTexture& own = source.hlsl->textures.at(slot.name);
      slot.name = own.texture;
      slot.buffer_element = own.buffer_element;
      if (own.sampler != own.texture) read_sampler_name(own.sampler, slot);
    }
    if (slot.sampler_of.empty()) slot.sampler_of = slot.name;
    slot.kind = kind_of(compiler.get_type(resource.type_id), slot.name, where);
    const auto unit = first_unit + static_cast<std::uint32_t>(function.textures.size());
    compiler.set_name(resource.id, fmt::format("im_texture{}", unit));
    compiler.set_decoration(resource.id, spv::DecorationBinding, unit);
    function.textures.push_back(std::move(slot));
  }
  function.text =
      without_unfoldable_consts("#define main im_main\n" + compiler.compile() + "#undef main\n");
  return function;
}

}  // namespace

GlslFunction to_glsl(const spirv::Module& module, const SpirvStage& source,
                     std::uint32_t first_unit, const SourceLocation& where) {
  try {
    return translate(module, source, first_unit, where);
  } catch (const spirv_cross::CompilerError& error) {
    fail_unsupported(where,
                     fmt::format("the compiler cannot translate this program: {}", error.what()));
  }
}

}  // namespace impasto
