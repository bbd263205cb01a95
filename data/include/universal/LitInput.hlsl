// The properties of URP's Lit, Simple Lit, Baked Lit and Unlit, and the surfaces that they describe.
#pragma once
#include "SurfaceInput.hlsl"

float4 _BaseMap_ST, _BaseColor, _SpecColor, _EmissionColor;
float _Cutoff, _Smoothness, _Metallic, _BumpScale, _OcclusionStrength, _Surface, _Parallax;
TEXTURE2D(_OcclusionMap); SAMPLER(sampler_OcclusionMap);
TEXTURE2D(_MetallicGlossMap); SAMPLER(sampler_MetallicGlossMap);
TEXTURE2D(_SpecGlossMap); SAMPLER(sampler_SpecGlossMap);

// The specular colour or the metalness, and the smoothness in alpha.
float4 SampleMetallicSpecGloss(float2 uv, float albedoAlpha) {
#if defined(_METALLICSPECGLOSSMAP) && defined(_SPECULAR_SETUP)
  float4 gloss = _SpecGlossMap.Sample(sampler_SpecGlossMap, uv);
#elif defined(_METALLICSPECGLOSSMAP)
  float4 gloss = _MetallicGlossMap.Sample(sampler_MetallicGlossMap, uv);
#elif defined(_SPECULAR_SETUP)
  float4 gloss = float4(_SpecColor.rgb, 1);
#else
  float4 gloss = float4(_Metallic.xxx, 1);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
  gloss.a = albedoAlpha;
#endif
  return float4(gloss.rgb, gloss.a * _Smoothness);
}
float SampleOcclusion(float2 uv) {
#ifdef _OCCLUSIONMAP
  return lerp(1, _OcclusionMap.Sample(sampler_OcclusionMap, uv).g, _OcclusionStrength);
#else
  return 1;
#endif
}

void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData surface) {
  float4 base = _BaseMap.Sample(sampler_BaseMap, uv), gloss = SampleMetallicSpecGloss(uv, base.a);
  float alpha = Alpha(base.a, _BaseColor, _Cutoff);
  SurfaceData made = {AlphaModulate(base.rgb * _BaseColor.rgb, alpha), gloss.rgb, gloss.r, gloss.a,
                      SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale),
                      SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap),
                      SampleOcclusion(uv), alpha, 0, 0};
  surface = made;
}
void InitializeSimpleLitSurfaceData(float2 uv, out SurfaceData surface) {
  InitializeStandardLitSurfaceData(uv, surface);
  float4 gloss = _SpecColor;
#ifdef _SPECGLOSSMAP
  gloss *= _SpecGlossMap.Sample(sampler_SpecGlossMap, uv);
#endif
  surface.specular = gloss.rgb;
  surface.smoothness = gloss.a;
}
