// Serves for the includes of features that are never on here: DOTS, decals, cross-fades and debugging.
#pragma once
#include "Core.hlsl"

void LODFadeCrossFade(float4 positionCS) {}
float2 FoveatedRemapLinearToNonUniform(float2 uv) { return uv; }
float2 FoveatedRemapNonUniformToLinear(float2 uv) { return uv; }
#define ApplyDecalToBaseColor(...)
#define ApplyDecalToSurfaceData(...)
#define ApplyDecalToBaseColorAndNormal(...)
#define SETUP_DEBUG_TEXTURE_DATA(...)
#define SETUP_DEBUG_DATA_2D(...)
