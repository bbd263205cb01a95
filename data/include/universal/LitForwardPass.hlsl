// The forward pass of URP's Lit. The includer defines InitializeStandardLitSurfaceData.
#pragma once
#include "ForwardStages.hlsl"

Varyings LitPassVertex(Attributes input) { return impasto_ForwardVertex(input); }

float4 LitPassFragment(Varyings input) : SV_Target {
  SurfaceData surface;
  InitializeStandardLitSurfaceData(input.uv, surface);
  InputData pixel;
  InitializeInputData(input, surface.normalTS, pixel);
  float4 color = UniversalFragmentPBR(pixel, surface);
  return float4(MixFog(color.rgb, pixel.fogCoord), OutputAlpha(color.a, _Surface));
}
