// Precedes every program: the platform's macros, and repairs to intrinsics.
#pragma once

#define SHADER_API_GLCORE 1
#define SHADER_API_DESKTOP 1
#define SHADER_TARGET 45
#define UNITY_VERSION 202230
#define UNITY_COMPILER_HLSL 1
#define UNITY_NEAR_CLIP_VALUE (-1.0)

#if defined(DIRECTIONAL)
#define USING_DIRECTIONAL_LIGHT 1
#endif

// The comma stops glslang from folding constants with the sign of the divisor.
#define fmod(a, b) fmod((0, a), b)
