// How shadows fade, and how they mix with baked ones, of which there are none.
#pragma once
#include "UnityShaderVariables.cginc"

// Impasto's shadows fade by depth along the view.
float UnityComputeShadowFadeDistance(float3 place, float depth) { return depth; }
float UnityComputeShadowFade(float depth) { return saturate(depth * _LightShadowData.z + _LightShadowData.w); }
float UnitySampleBakedOcclusion(float2 uv, float3 place) { return 1; }
float4 UnityGetRawBakedOcclusions(float2 uv, float3 place) { return 1; }
float UnityMixRealtimeAndBakedShadows(float realtime, float baked, float fade) { return saturate(realtime + fade) * baked; }
