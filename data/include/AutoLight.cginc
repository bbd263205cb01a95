// Falloff and shadows for forward passes. The vertex function's input must be called v.
#pragma once
#include "UnityCG.cginc"

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4

#ifdef SHADOWS_SCREEN
sampler2D _ShadowMapTexture;
float4 _ShadowMapTexture_TexelSize;

// Compares with the four nearest texels of the shadow map, and blends the answers.
float impasto_Shadow(float4 place) {
  float2 texel = place.xy * _ShadowMapTexture_TexelSize.zw - 0.5;
  float4 corners = (floor(texel).xyxy + float4(0.5, 0.5, 1.5, 1.5)) * _ShadowMapTexture_TexelSize.xyxy;
  float4 nearest = {tex2D(_ShadowMapTexture, corners.xy).r, tex2D(_ShadowMapTexture, corners.zy).r,
                    tex2D(_ShadowMapTexture, corners.xw).r, tex2D(_ShadowMapTexture, corners.zw).r};
  float4 lit = step(min(place.z, 1), nearest);
  float2 rows = lerp(lit.xz, lit.yw, frac(texel.x));
  return lerp(rows.x, rows.y, frac(texel.y));
}

// Unity's _ShadowCoord is a place on the screen, and users set it so. Here it is a place in the map.
float4 impasto_ShadowPlace(float4 clipPlace) {
  float4 world = mul(unity_MatrixInvV, mul(unity_CameraInvProjection, clipPlace));
  return mul(unity_WorldToShadow[0], world / world.w);
}
#undef impasto_ComputeScreenPos
#define impasto_ComputeScreenPos impasto_ShadowPlace

#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(output) \
  output._ShadowCoord = mul(unity_WorldToShadow[0], float4(impasto_WorldPlace(v.vertex.xyz), 1));
#define SHADOW_ATTENUATION(input) impasto_Shadow(input._ShadowCoord)
#else
#define SHADOW_COORDS(index)
#define TRANSFER_SHADOW(output)
#define SHADOW_ATTENUATION(input) 1.0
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
  float name = IMPASTO_FALLOFF(impasto_LightPlace((place).xyz)) * SHADOW_ATTENUATION(input);
#define UNITY_SHADOW_COORDS(index) SHADOW_COORDS(index)
#define UNITY_TRANSFER_SHADOW(output, uv) TRANSFER_SHADOW(output)
#define UNITY_SHADOW_ATTENUATION(input, place) SHADOW_ATTENUATION(input)

#define LIGHTING_COORDS(lightIndex, shadowIndex) IMPASTO_LIGHT_COORDS(lightIndex) SHADOW_COORDS(shadowIndex)
#define TRANSFER_VERTEX_TO_FRAGMENT(output) IMPASTO_TRANSFER_LIGHT(output) TRANSFER_SHADOW(output)
#define LIGHT_ATTENUATION(input) (IMPASTO_FALLOFF(input._LightCoord) * SHADOW_ATTENUATION(input))
#define UNITY_LIGHTING_COORDS(lightIndex, shadowIndex) LIGHTING_COORDS(lightIndex, shadowIndex)
#define UNITY_TRANSFER_LIGHTING(output, uv) TRANSFER_VERTEX_TO_FRAGMENT(output)
