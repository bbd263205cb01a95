// What the passes for shadows, depth and normals share. With `_ALPHATEST_ON`, the includer declares
// `_BaseMap`, `_BaseMap_ST`, `_BaseColor` and `_Cutoff`, and includes SurfaceInput.hlsl.
#pragma once
#include "Shadows.hlsl"

struct Attributes {
  float4 positionOS : POSITION;
  float3 normalOS : NORMAL;
  float4 tangentOS : TANGENT;
  float2 texcoord : TEXCOORD0;
  // The same again, under the names that two of Unity's three passes give them.
  float4 position : POSITION;
  float3 normal : NORMAL;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
  float2 uv : TEXCOORD0;
  float3 normalWS : TEXCOORD1;
  float4 positionCS : SV_POSITION;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

Varyings impasto_DepthVertex(float4 place, float3 normal, float2 uv) {
#ifdef _ALPHATEST_ON
  uv = TRANSFORM_TEX(uv, _BaseMap);
#endif
  Varyings output = (Varyings)0;
  output.uv = uv;
  output.normalWS = TransformObjectToWorldNormal(normal);
  output.positionCS = TransformObjectToHClip(place.xyz);
  return output;
}

void impasto_CutOut(Varyings input) {
#ifdef _ALPHATEST_ON
  Alpha(SampleAlbedoAlpha(input.uv, _BaseMap, sampler_BaseMap).a, _BaseColor, _Cutoff);
#endif
}
