// Reading URP's shadow maps. host/plan/urp/urp_lights.cpp sets these variables.
#pragma once
#include "Core.hlsl"
#include "CommonMaterial.hlsl"
#define UNIVERSAL_SHADOWS_INCLUDED

#define MAX_SHADOW_CASCADES 4
#if !defined(_RECEIVE_SHADOWS_OFF) && (defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE))
#define MAIN_LIGHT_CALCULATE_SHADOWS
#endif
#if !defined(_RECEIVE_SHADOWS_OFF) && defined(_ADDITIONAL_LIGHT_SHADOWS)
#define ADDITIONAL_LIGHT_CALCULATE_SHADOWS
#endif
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR
#define SAMPLE_SHADOWMASK(uv) float4(1, 1, 1, 1);
#define BEYOND_SHADOW_FAR(place) (place.z <= 0 || place.z >= 1)

TEXTURE2D(_MainLightShadowmapTexture);
TEXTURE2D(_AdditionalLightsShadowmapTexture);
SAMPLER_CMP(sampler_LinearClampCompare);
#define sampler_MainLightShadowmapTexture sampler_LinearClampCompare
#define sampler_AdditionalLightsShadowmapTexture sampler_LinearClampCompare
float4x4 _MainLightWorldToShadow[MAX_SHADOW_CASCADES], _AdditionalLightsWorldToShadow[24];
float4 _MainLightShadowmapSize, _ShadowBias;
float4 _MainLightShadowParams;  // The strength, 0, and the fade's rate and offset by distance.
// The strength, 0, whether it is a point light, and its first view in the atlas or else −1.
float4 _AdditionalShadowParams[MAX_VISIBLE_LIGHTS];
float4 impasto_CascadeEnds;  // The depth at which each cascade gives way to the next.

struct ShadowSamplingData {
  float4 shadowOffset0, shadowOffset1, shadowmapSize;
  float softShadowQuality;
};
ShadowSamplingData GetMainLightShadowSamplingData() { return (ShadowSamplingData)0; }
ShadowSamplingData GetAdditionalLightShadowSamplingData(int light = 0) { return (ShadowSamplingData)0; }
float4 GetMainLightShadowParams() { return _MainLightShadowParams; }
float GetMainLightShadowStrength() { return _MainLightShadowParams.x; }
float4 GetAdditionalLightShadowParams(int light) { return _AdditionalShadowParams[light]; }

// Soft shadows get the same four texels as hard ones.
float SampleShadowmap(TEXTURE2D_SHADOW_PARAM(map, state), float4 place, ShadowSamplingData unused, float4 params,
                      bool inPerspective = true) {
  if (inPerspective) place.xyz /= place.w;
  float lit = lerp(1, SAMPLE_TEXTURE2D_SHADOW(map, state, place), params.x);
  return BEYOND_SHADOW_FAR(place) || any(place.xy != saturate(place.xy)) ? 1 : lit;
}

float ComputeCascadeIndex(float3 positionWS) { return dot(-TransformWorldToView(positionWS).z >= impasto_CascadeEnds.xyz, 1.0); }
float4 TransformWorldToShadowCoord(float3 positionWS) {
  return float4(mul(_MainLightWorldToShadow[ComputeCascadeIndex(positionWS)], float4(positionWS, 1)).xyz, 0);
}
float4 GetShadowCoord(VertexPositionInputs vertex) { return TransformWorldToShadowCoord(vertex.positionWS); }

float MainLightRealtimeShadow(float4 place) {
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
  return SampleShadowmap(_MainLightShadowmapTexture, sampler_LinearClampCompare, place, (ShadowSamplingData)0,
                         _MainLightShadowParams, false);
#else
  return 1;
#endif
}

// A point light has a view for each of +X, +Y, +Z, −X, −Y and −Z.
float AdditionalLightRealtimeShadow(int light, float3 positionWS, float3 toLight) {
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
  float4 params = _AdditionalShadowParams[light];
  float3 reach = abs(toLight);
  int axis = reach.x >= max(reach.y, reach.z) ? 0 : reach.y >= reach.z ? 1 : 2;
  float4 place = mul(_AdditionalLightsWorldToShadow[params.w + params.z * (axis + 3 * (toLight[axis] > 0))], float4(positionWS, 1));
  float lit = SampleShadowmap(_AdditionalLightsShadowmapTexture, sampler_LinearClampCompare, place, (ShadowSamplingData)0, params);
  return params.w < 0 ? 1 : lit;
#else
  return 1;
#endif
}
float AdditionalLightRealtimeShadow(int light, float3 positionWS) {
  return AdditionalLightRealtimeShadow(light, positionWS, _AdditionalLightsPosition[light].xyz - positionWS);
}

float GetMainLightShadowFade(float3 positionWS) {
  return saturate(distance(positionWS, _WorldSpaceCameraPos) * _MainLightShadowParams.z + _MainLightShadowParams.w);
}
#define GetShadowFade GetMainLightShadowFade
#define GetAdditionalLightShadowFade GetMainLightShadowFade
float ApplyShadowFade(float lit, float3 positionWS) { return lerp(lit, 1, GetMainLightShadowFade(positionWS)); }
float MixRealtimeAndBakedShadows(float realtime, float baked, float fade) { return lerp(realtime, baked, fade); }
float BakedShadow(float4 mask, float4 channels) { return 1; }
float MainLightShadow(float4 place, float3 positionWS, float4 mask, float4 channels) {
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
  return ApplyShadowFade(MainLightRealtimeShadow(place), positionWS);
#else
  return 1;
#endif
}
float AdditionalLightShadow(int light, float3 positionWS, float3 toLight, float4 mask, float4 channels) {
  return AdditionalLightRealtimeShadow(light, positionWS, toLight);
}

// A caster's bias is in its render state, which also clamps its depth.
float3 ApplyShadowBias(float3 positionWS, float3 normalWS, float3 toLight) { return positionWS; }
float4 ApplyShadowClamping(float4 positionCS) { return positionCS; }
