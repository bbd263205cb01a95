// The structs in which Shader Graph passes textures, samplers and gradients to custom functions.
#pragma once
#include "Common.hlsl"

struct UnitySamplerState {
  SamplerState samplerstate;
};
UnitySamplerState UnityBuildSamplerStateStruct(SamplerState state) {
  UnitySamplerState made = {state};
  return made;
}

// Each method takes a sampler that is bare, or one in its struct.
#define IMPASTO_TEXTURE_MEMBERS(Type, Place)                                                                       \
  Type tex;                                                                                                        \
  SamplerState samplerstate;                                                                                       \
  float4 Sample(SamplerState s, Place at) { return tex.Sample(s, at); }                                            \
  float4 SampleLevel(SamplerState s, Place at, float level) { return tex.SampleLevel(s, at, level); }              \
  float4 SampleBias(SamplerState s, Place at, float bias) { return tex.SampleBias(s, at, bias); }                  \
  float4 SampleGrad(SamplerState s, Place at, Place x, Place y) { return tex.SampleGrad(s, at, x, y); }            \
  float4 Sample(UnitySamplerState s, Place at) { return tex.Sample(s.samplerstate, at); }                          \
  float4 SampleLevel(UnitySamplerState s, Place at, float level) { return tex.SampleLevel(s.samplerstate, at, level); } \
  float4 SampleBias(UnitySamplerState s, Place at, float bias) { return tex.SampleBias(s.samplerstate, at, bias); } \
  float4 SampleGrad(UnitySamplerState s, Place at, Place x, Place y) { return tex.SampleGrad(s.samplerstate, at, x, y); }

struct UnityTexture2D {
  IMPASTO_TEXTURE_MEMBERS(Texture2D, float2)
  float4 texelSize, scaleTranslate;
  float4 Load(int3 texel) { return tex.Load(texel); }
  float2 GetTransformedUV(float2 uv) { return uv * scaleTranslate.xy + scaleTranslate.zw; }
};
struct UnityTexture2DArray { IMPASTO_TEXTURE_MEMBERS(Texture2DArray, float3) };
struct UnityTexture3D { IMPASTO_TEXTURE_MEMBERS(Texture3D, float3) };
struct UnityTextureCube { IMPASTO_TEXTURE_MEMBERS(TextureCube, float3) };

float4 tex2D(UnityTexture2D map, float2 uv) { return map.Sample(map.samplerstate, uv); }
float4 tex2Dlod(UnityTexture2D map, float4 place) { return map.SampleLevel(map.samplerstate, place.xy, place.w); }
float4 tex2Dbias(UnityTexture2D map, float4 place) { return map.SampleBias(map.samplerstate, place.xy, place.w); }
float4 tex3D(UnityTexture3D map, float3 place) { return map.Sample(map.samplerstate, place); }
float4 texCUBE(UnityTextureCube map, float3 ray) { return map.Sample(map.samplerstate, ray); }

UnityTexture2D impasto_Wrapped(Texture2D map, SamplerState state, float4 texelSize, float4 tiling) {
  UnityTexture2D made = {map, state, texelSize, tiling};
  return made;
}
#define IMPASTO_WRAPPER(Type) \
  Unity##Type impasto_Wrapped(Type map, SamplerState state) { Unity##Type made = {map, state}; return made; }
IMPASTO_WRAPPER(Texture2DArray)
IMPASTO_WRAPPER(Texture3D)
IMPASTO_WRAPPER(TextureCube)
#define UnityBuildTexture2DStruct(name) impasto_Wrapped(name, sampler##name, name##_TexelSize, name##_ST)
#define UnityBuildTexture2DStructNoScale(name) impasto_Wrapped(name, sampler##name, name##_TexelSize, float4(1, 1, 0, 0))
#define UnityBuildTexture2DArrayStruct(name) impasto_Wrapped(name, sampler##name)
#define UnityBuildTexture3DStruct(name) impasto_Wrapped(name, sampler##name)
#define UnityBuildTextureCubeStruct(name) impasto_Wrapped(name, sampler##name)

// A key has its time in its last component. A type of 1 holds each key's value until its time.
struct Gradient {
  int type, colorsLength, alphasLength;
  float4 colors[8];
  float2 alphas[8];
};
Gradient NewGradient(int type, int colors, int alphas, float4 c0, float4 c1, float4 c2, float4 c3, float4 c4, float4 c5,
                     float4 c6, float4 c7, float2 a0, float2 a1, float2 a2, float2 a3, float2 a4, float2 a5, float2 a6, float2 a7) {
  Gradient made = {type, colors, alphas, c0, c1, c2, c3, c4, c5, c6, c7, a0, a1, a2, a3, a4, a5, a6, a7};
  return made;
}
bool IsGammaSpace() {
#ifdef UNITY_COLORSPACE_GAMMA
  return true;
#else
  return false;
#endif
}
