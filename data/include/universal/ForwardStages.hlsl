// The vertex stage of URP's lit shaders, and what their fragment stages know of a pixel.
#pragma once
#include "Lighting.hlsl"

struct Attributes {
  float4 positionOS : POSITION;
  float3 normalOS : NORMAL;
  float4 tangentOS : TANGENT;
  float2 texcoord : TEXCOORD0;
  float2 staticLightmapUV : TEXCOORD1;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
  float2 uv : TEXCOORD0;
  float3 positionWS : TEXCOORD1;
  float3 normalWS : TEXCOORD2;
  float4 tangentWS : TEXCOORD3;
  float3 vertexLight : TEXCOORD4;
  float4 positionCS : SV_POSITION;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

Varyings impasto_ForwardVertex(Attributes input) {
  UNITY_SETUP_INSTANCE_ID(input);
  float3 place = TransformObjectToWorld(input.positionOS.xyz), normal = TransformObjectToWorldNormal(input.normalOS);
  Varyings output;
  output.uv = TRANSFORM_TEX(input.texcoord, _BaseMap);
  output.positionWS = place;
  output.normalWS = normal;
  output.tangentWS = float4(TransformObjectToWorldDir(input.tangentOS.xyz), input.tangentOS.w);
  output.vertexLight = VertexLighting(place, normal);
  output.positionCS = TransformWorldToHClip(place);
  UNITY_TRANSFER_INSTANCE_ID(input, output);
  return output;
}

void InitializeInputData(Varyings input, float3 normalTS, out InputData pixel) {
  float3 normal = input.normalWS;
#ifdef _NORMALMAP
  normal = mul(normalTS, CreateTangentToWorld(normal, input.tangentWS.xyz, input.tangentWS.w));
#endif
  pixel = impasto_InputData(input.positionWS, normal, input.vertexLight, input.positionCS);
}
