// The 2D renderer's lighting. No 2D light is drawn, so a sprite keeps its own colour.
#pragma once
#include "Nothing.hlsl"
#include "Color.hlsl"

#define SHAPE_LIGHT(index)
#define UNITY_SKINNED_VERTEX_INPUTS
#define UNITY_SKINNED_VERTEX_COMPUTE(input)
#define SetUpSpriteInstanceProperties()
float3 UnityFlipSprite(float3 place, float2 flip) { return float3(place.xy * flip, place.z); }

struct SurfaceData2D {
  float3 albedo;
  float alpha;
  float4 mask;
  float3 normalTS;
};
struct InputData2D {
  float2 uv, lightingUV;
};
void InitializeSurfaceData(float3 albedo, float alpha, float4 mask, float3 normalTS, out SurfaceData2D surface) {
  SurfaceData2D made = {albedo, alpha, mask, normalTS};
  surface = made;
}
void InitializeSurfaceData(float3 albedo, float alpha, float4 mask, out SurfaceData2D surface) { InitializeSurfaceData(albedo, alpha, mask, float3(0, 0, 1), surface); }
void InitializeSurfaceData(float3 albedo, float alpha, out SurfaceData2D surface) { InitializeSurfaceData(albedo, alpha, 1, surface); }
void InitializeInputData(float2 uv, float2 lightingUV, out InputData2D input) { input = (InputData2D)float4(uv, lightingUV); }
void InitializeInputData(float2 uv, out InputData2D input) { InitializeInputData(uv, 0, input); }

// A lit sprite discards what is wholly clear.
float4 CombinedShapeLightShared(float4 color, float4 mask, float2 lightingUV) {
  if (color.a == 0) discard;
  return max(color, 0);
}
float4 CombinedShapeLightShared(SurfaceData2D surface, InputData2D input) {
  return CombinedShapeLightShared(float4(surface.albedo, surface.alpha), surface.mask, input.lightingUV);
}
float4 NormalsRenderingShared(float4 color, float3 normalTS, float3 tangent, float3 bitangent, float3 normal) {
  return float4(mul(normalTS, float3x3(tangent, bitangent, normal)) / 2 + 0.5, color.a);
}
