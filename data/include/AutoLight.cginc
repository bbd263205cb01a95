// Falloff and shadows for forward passes. Shadows take the vertex function's output to have a member
// pos, and the older macros for falloff take its input to be called v.
#pragma once
#include "UnityCG.cginc"
#include "UnityShadowLibrary.cginc"
#define AUTOLIGHT_INCLUDED

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4

#if defined(SHADOWS_SCREEN)
// A directional light's shadows have been worked out for each pixel of the screen.
sampler2D _ShadowMapTexture;
float unitySampleShadow(float4 onScreen) { return tex2Dproj(_ShadowMapTexture, onScreen).r; }

#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(output) output._ShadowCoord = ComputeScreenPos(output.pos);
#define SHADOW_ATTENUATION(input) unitySampleShadow(input._ShadowCoord)
#define UNITY_SHADOW_ATTENUATION(input, place) SHADOW_ATTENUATION(input)
#elif (defined(SHADOWS_DEPTH) && defined(SPOT)) || (defined(SHADOWS_CUBE) && defined(POINT))
#include "ImpastoShadows.cginc"

float impasto_Shadow(float3 place) {
#ifdef SPOT
  float3 inMap = impasto_InSpotMap(place);
#else
  float3 inMap = impasto_InPointMap(place);
#endif
  return impasto_FadeShadow(impasto_FilterShadow(inMap), -UnityWorldToViewPos(place).z);
}

// Here _ShadowCoord is a place in the world.
#define SHADOW_COORDS(index) float3 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(output) \
  output._ShadowCoord = mul(unity_MatrixInvV, float4(mul(unity_CameraInvProjection, output.pos).xyz, 1)).xyz;
#define SHADOW_ATTENUATION(input) impasto_Shadow(input._ShadowCoord)
#define UNITY_SHADOW_ATTENUATION(input, place) impasto_Shadow((place).xyz)
#else
#define SHADOW_COORDS(index)
#define TRANSFER_SHADOW(output)
#define SHADOW_ATTENUATION(input) 1.0
#define UNITY_SHADOW_ATTENUATION(input, place) 1.0
#endif

#if defined(POINT) || defined(SPOT)
float4x4 unity_WorldToLight;
sampler2D _LightTexture0;
#define IMPASTO_LIGHT_COORDS(index) float4 _LightCoord : TEXCOORD##index;
#define IMPASTO_TRANSFER_LIGHT(output) output._LightCoord = impasto_LightPlace(impasto_WorldPlace(v.vertex.xyz));
#define IMPASTO_FALLOFF(place) impasto_Falloff(place)
float4 impasto_LightPlace(float3 place) { return mul(unity_WorldToLight, float4(place, 1)); }
#else
#define IMPASTO_LIGHT_COORDS(index)
#define IMPASTO_TRANSFER_LIGHT(output)
#define IMPASTO_FALLOFF(place) 1.0
#endif

#if defined(POINT)
float impasto_Falloff(float4 place) { return tex2D(_LightTexture0, dot(place.xyz, place.xyz).xx).r; }
#elif defined(SPOT)
sampler2D _LightTextureB0;
float UnitySpotCookie(float4 place) { return tex2D(_LightTexture0, place.xy / place.w + 0.5).a; }
float UnitySpotAttenuate(float3 place) { return tex2D(_LightTextureB0, dot(place, place).xx).r; }
float impasto_Falloff(float4 place) { return place.z > 0 ? UnitySpotCookie(place) * UnitySpotAttenuate(place.xyz) : 0; }
#endif

#define UNITY_LIGHT_ATTENUATION(name, input, place) \
  float name = IMPASTO_FALLOFF(impasto_LightPlace((place).xyz)) * UNITY_SHADOW_ATTENUATION(input, place);
#define UNITY_SHADOW_COORDS(index) SHADOW_COORDS(index)
#define UNITY_TRANSFER_SHADOW(output, uv) TRANSFER_SHADOW(output)

#define LIGHTING_COORDS(lightIndex, shadowIndex) IMPASTO_LIGHT_COORDS(lightIndex) SHADOW_COORDS(shadowIndex)
#define TRANSFER_VERTEX_TO_FRAGMENT(output) IMPASTO_TRANSFER_LIGHT(output) TRANSFER_SHADOW(output)
#define LIGHT_ATTENUATION(input) (IMPASTO_FALLOFF(input._LightCoord) * SHADOW_ATTENUATION(input))
#define UNITY_LIGHTING_COORDS(lightIndex, shadowIndex) LIGHTING_COORDS(lightIndex, shadowIndex)
#define UNITY_TRANSFER_LIGHTING(output, uv) TRANSFER_VERTEX_TO_FRAGMENT(output)
#define DECLARE_LIGHT_COORDS(index) IMPASTO_LIGHT_COORDS(index)
#define COMPUTE_LIGHT_COORDS(output) IMPASTO_TRANSFER_LIGHT(output)
