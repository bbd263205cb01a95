// The forward pass of URP's Unlit, and of Baked Lit if IMPASTO_BAKED is defined.
#pragma once
#include "ForwardStages.hlsl"

Varyings UnlitPassVertex(Attributes input) { return impasto_ForwardVertex(input); }

float4 UnlitPassFragment(Varyings input) : SV_Target {
  float4 color = _BaseMap.Sample(sampler_BaseMap, input.uv) * _BaseColor;
  color.a = AlphaDiscard(color.a, _Cutoff);
  color.rgb = AlphaPremultiply(AlphaModulate(color.rgb, color.a), color.a);
  InputData pixel;
  InitializeInputData(input, float3(0, 0, 1), pixel);
#ifdef IMPASTO_BAKED
  color.rgb *= pixel.bakedGI;
#endif
  return float4(MixFog(color.rgb, pixel.fogCoord), OutputAlpha(color.a, _Surface));
}
