// The forward pass of URP's Simple Lit. The includer defines InitializeSimpleLitSurfaceData.
#pragma once
#include "ForwardStages.hlsl"

Varyings LitPassVertexSimple(Attributes input) { return impasto_ForwardVertex(input); }

float4 LitPassFragmentSimple(Varyings input) : SV_Target {
  SurfaceData surface;
  InitializeSimpleLitSurfaceData(input.uv, surface);
  InputData pixel;
  InitializeInputData(input, surface.normalTS, pixel);
  float4 color = UniversalFragmentBlinnPhong(pixel, surface);
  return float4(MixFog(color.rgb, pixel.fogCoord), OutputAlpha(color.a, _Surface));
}
