// The pass that draws into shadow maps.
#pragma once
#include "DepthStages.hlsl"

float3 _LightDirection, _LightPosition;

float4 GetShadowPositionHClip(Attributes input) { return TransformObjectToHClip(input.positionOS.xyz); }
Varyings ShadowPassVertex(Attributes input) { return impasto_DepthVertex(input.positionOS, input.normalOS, input.texcoord); }
float4 ShadowPassFragment(Varyings input) : SV_Target {
  impasto_CutOut(input);
  return 0;
}
