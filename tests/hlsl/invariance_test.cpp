// Arithmetic that no driver may fuse or reorder, judged by the reference compiler's reading of
// `precise`.
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <spirv_cross/GLSL.std.450.h>

#include <glm/glm.hpp>
#include <set>

#include "kernel_list.h"
#include "multistage.h"
#include "spirv_module.h"

namespace impasto::test {
namespace {

// Each vertex works out the expression that its data's w names, from a = (1, 2, 3).
constexpr const char* kSums = R"(#pragma vertex sums
  float3 sum_of(int which, float3 a) {
    const float3 b = a.yzx - 1.5, up = normalize(a.zxy);
    const float3x3 m = float3x3(a, b, a * a);
    if (which == 0) return mul(m, b);
    if (which == 1) return mul(b, m);
    if (which == 2) return mul(m, m)[1];
    if (which == 3) return float3(dot(a, b), length(a), distance(a, b));
    if (which == 4) return cross(a, b);
    if (which == 5) return reflect(b, up);
    if (which == 6) return refract(normalize(b), up, a.x / 2) + refract(normalize(b), up, a.z);
    if (which == 7) return faceforward(a, b, up) + 2 * faceforward(a, -b, up);
    if (which == 8) return lerp(a, b, a / 4);
    if (which == 9) return smoothstep(1.5, 2.75, a);
    return float3(determinant(m), fmod(a.z, a.y), mad(a.x, a.y, a.z));
  }
  Corner sums(Corner corner) {
    corner.color.xyz = sum_of(corner.data.w, corner.data.xyz);
    return corner;
  })";

TEST(Invariance, SumsKeepTheirValuesWhenSpelledOut) {
  const glm::vec3 a(1, 2, 3), b(0.5, 1.5, -0.5), up = normalize(glm::vec3(3, 1, 2));
  const glm::mat3 m(a, b, a * a);  // HLSL's rows are these columns, so products turn round.
  const std::vector<glm::vec3> expected = {b * m,
                                           m * b,
                                           (m * m)[1],
                                           {dot(a, b), length(a), distance(a, b)},
                                           cross(a, b),
                                           reflect(b, up),
                                           refract(normalize(b), up, 0.5F),
                                           a,
                                           mix(a, b, a / 4.0F),
                                           smoothstep(1.5F, 2.75F, a),
                                           {determinant(m), 1, 5}};
  std::vector<Corner> points;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const auto which = static_cast<float>(i);
    points.push_back({.position = {(which + 0.5F) / 8 - 1, 0.9375F, 0, 1}, .data = {a, which}});
  }
  Frame frame = multistage_frame(multistage_program(kSums), mesh_of(points, Topology::Points), 16);
  frame.targets[0].format = ColorFormat::Rgba16F;
  const Capture capture = renderer().render(frame);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const glm::vec3 actual = capture.color_at(i);
    EXPECT_LT(distance(actual, expected[i]), 0.002F * length(expected[i])) << "expression " << i;
  }
}

struct Contractions {
  int forbidden = 0, allowed = 0, hidden_sums = 0;
};

// Of the additions and products in the user's function.
Contractions contractions_in(const std::string& kernel) {
  glslang::InitializeProcess();
  glslang::TShader shader(EShLangCompute);
  const char* text = kernel.c_str();
  shader.setStrings(&text, 1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  glslang::TProgram program;
  program.addShader(&shader);
  EXPECT_TRUE(shader.parse(GetDefaultResources(), 450, false, EShMsgSpvRules) &&
              program.link(EShMsgSpvRules))
      << shader.getInfoLog();
  spirv::Words words;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), words);

  const spirv::Module module(words);
  const std::set kSingle = {spv::OpFAdd, spv::OpFSub, spv::OpFMul, spv::OpVectorTimesScalar};
  const std::set kProducts = {spv::OpDot, spv::OpMatrixTimesVector, spv::OpVectorTimesMatrix,
                              spv::OpMatrixTimesMatrix};
  const std::set<std::uint32_t> kFunctions = {
      GLSLstd450FMix,        GLSLstd450SmoothStep, GLSLstd450Length,  GLSLstd450Distance,
      GLSLstd450Normalize,   GLSLstd450Cross,      GLSLstd450Reflect, GLSLstd450Refract,
      GLSLstd450FaceForward, GLSLstd450Determinant};
  Contractions found;
  bool inside = false;
  for (const spirv::Instruction& each : module.code) {
    if (each.op == spv::OpFunction) inside = module.name(each.result).starts_with("im_main");
    if (!inside) continue;
    if (kSingle.contains(each.op))
      ++(module.decoration(each.result, spv::DecorationNoContraction) != nullptr ? found.forbidden
                                                                                 : found.allowed);
    if (kProducts.contains(each.op) ||
        (each.op == spv::OpExtInst && kFunctions.contains(each.operands[1])))
      ++found.hidden_sums;
  }
  return found;
}

TEST(Invariance, EveryOperationBeforeTheRasterizerIsPrecise) {
  const auto program = multistage_program(kSums);
  const Contractions found = contractions_in(
      kernel_source({&pipeline::kernel_named("vertex"), program.get()}, pipeline::gpu_settings()));
  EXPECT_GT(found.forbidden, 50);
  EXPECT_EQ(found.allowed, 0);
  EXPECT_EQ(found.hidden_sums, 0);
}

TEST(Invariance, ColourDepthAndDiscardArePreciseInEveryKernel) {
  const auto program = multistage_program(R"(#pragma fragment marked
    float4 marked(Painted i, out float depth : SV_Depth) : SV_Target {
      clip(i.color.x * i.color.y * i.color.z);
      depth = i.color.w - i.color.y;
      float4 sum = 0;
      for (int k = 0; k < i.color.x * i.color.z; ++k) sum = (sum + i.position) * i.color;
      return sum;
    })");
  for (const char* kernel : {"tile", "append"}) {
    const Contractions found = contractions_in(
        kernel_source({&pipeline::kernel_named(kernel), program.get(), {.late = true}},
                      pipeline::gpu_settings()));
    EXPECT_GE(found.forbidden, 4 * 4);
    EXPECT_EQ(found.allowed, 0);
  }
}

}  // namespace
}  // namespace impasto::test
