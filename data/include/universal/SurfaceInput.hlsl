// The three maps that URP's lit shaders have in common.
#pragma once
#include "Core.hlsl"
#include "CommonMaterial.hlsl"
#include "SurfaceData.hlsl"

TEXTURE2D(_BaseMap); SAMPLER(sampler_BaseMap);
TEXTURE2D(_BumpMap); SAMPLER(sampler_BumpMap);
TEXTURE2D(_EmissionMap); SAMPLER(sampler_EmissionMap);
float4 _BaseMap_TexelSize, _BaseMap_MipInfo;

// With `_ALPHATEST_ON`, this discards.
float Alpha(float mapAlpha, float4 color, float cutoff) {
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
  mapAlpha = 1;  // It holds smoothness.
#endif
  return AlphaDiscard(mapAlpha * color.a, cutoff);
}
float4 SampleAlbedoAlpha(float2 uv, TEXTURE2D_PARAM(map, state)) { return map.Sample(state, uv); }
float3 SampleNormal(float2 uv, TEXTURE2D_PARAM(map, state), float scale = 1) {
#ifdef _NORMALMAP
  return UnpackNormalScale(map.Sample(state, uv), scale);
#else
  return float3(0, 0, 1);
#endif
}
float3 SampleEmission(float2 uv, float3 color, TEXTURE2D_PARAM(map, state)) {
#ifdef _EMISSION
  return map.Sample(state, uv).rgb * color;
#else
  return 0;
#endif
}
