// Precedes every program: the platform's macros, and repairs to intrinsics.
#pragma once

#define SHADER_API_GLCORE 1
#define SHADER_API_DESKTOP 1
#define UNITY_VERSION 202230
#define UNITY_COMPILER_HLSL 1
#define UNITY_NEAR_CLIP_VALUE (-1.0)

#define UNITY_CAN_COMPILE_TESSELLATION 1
#define UNITY_domain domain
#define UNITY_partitioning partitioning
#define UNITY_outputtopology outputtopology
#define UNITY_patchconstantfunc patchconstantfunc
#define UNITY_outputcontrolpoints outputcontrolpoints

#if defined(DIRECTIONAL)
#define USING_DIRECTIONAL_LIGHT 1
#endif

// Users' calls are sent to these by name. A comma stops glslang from folding constants, which it does
// wrongly for the first two.
#define impasto_fmod(a, b) fmod((0, a), b)
#define impasto_dot(a, b) dot((0, a) * 1.0, b)
#define impasto_ldexp(x, exponent) ((x) * exp2(exponent))
float4 impasto_lit(float lambert, float highlight, float shininess) {
  return float4(1, max(lambert, 0), lambert < 0 || highlight < 0 ? 0 : pow(highlight, shininess), 1);
}
