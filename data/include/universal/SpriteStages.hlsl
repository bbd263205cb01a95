// The stages of URP's two sprite shaders.
#pragma once
#include "Lights2D.hlsl"

TEXTURE2D(_MainTex); SAMPLER(sampler_MainTex);
float4 _Color;

struct Varyings {
  float4 positionCS : SV_POSITION;
  float4 color : COLOR;
  float2 uv : TEXCOORD0;
};

Varyings SpriteVertex(float3 place : POSITION, float4 color : COLOR, float2 uv : TEXCOORD0) {
  Varyings output = {TransformObjectToHClip(place), color * _Color, uv};
  return output;
}
float4 UnlitFragment(Varyings input) : SV_Target { return input.color * _MainTex.Sample(sampler_MainTex, input.uv); }
float4 LitFragment(Varyings input) : SV_Target { return CombinedShapeLightShared(UnlitFragment(input), 1, 0); }
