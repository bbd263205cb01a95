// For passes that bake light, which are never drawn here, but whose code other passes may share.
#pragma once
#include "Lighting.hlsl"

struct MetaInput {
  float3 Albedo, Emission, SpecularColor;
};
#define UnityMetaInput MetaInput
float4 MetaVertexPosition(float4 place, float2 uv1, float2 uv2, float4 tiling1, float4 tiling2) { return TransformWorldToHClip(place.xyz); }
float4 MetaFragment(MetaInput input) { return float4(input.Albedo, 1); }
#define UnityMetaFragment MetaFragment
