// The pass of the depth prepass.
#pragma once
#include "DepthStages.hlsl"

Varyings DepthOnlyVertex(Attributes input) { return impasto_DepthVertex(input.position, input.normal, input.texcoord); }
float4 DepthOnlyFragment(Varyings input) : SV_Target {
  impasto_CutOut(input);
  return 0;
}
