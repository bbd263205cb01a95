// Precedes every program: the platform's macros.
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
