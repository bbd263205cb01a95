// The pass that draws the texture of normals. It leaves out normal maps.
#pragma once
#include "DepthStages.hlsl"

Varyings DepthNormalsVertex(Attributes input) { return impasto_DepthVertex(input.positionOS, input.normal, input.texcoord); }
float4 DepthNormalsFragment(Varyings input) : SV_Target {
  impasto_CutOut(input);
  return float4(SafeNormalize(input.normalWS), 0);
}
