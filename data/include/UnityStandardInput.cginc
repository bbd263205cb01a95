// The Standard shader's properties, and the functions that read a surface from them. A `uvs` holds
// the main coordinates, and then those of the detail maps.
#pragma once
#include "UnityPBSLighting.cginc"

#if defined(_DETAIL_MULX2) || defined(_DETAIL_MUL) || defined(_DETAIL_ADD) || defined(_DETAIL_LERP)
#define _DETAIL 1
#endif
#if defined(_NORMALMAP) || defined(_PARALLAXMAP)
#define _TANGENT_TO_WORLD 1
#endif

sampler2D _MainTex, _BumpMap, _SpecGlossMap, _MetallicGlossMap, _OcclusionMap, _ParallaxMap, _EmissionMap;
sampler2D _DetailMask, _DetailAlbedoMap, _DetailNormalMap;
float4 _Color, _EmissionColor, _MainTex_ST, _DetailAlbedoMap_ST;
float _Cutoff, _BumpScale, _DetailNormalMapScale, _Metallic, _Glossiness, _GlossMapScale, _OcclusionStrength, _Parallax, _UVSec;

struct VertexInput {
  float4 vertex : POSITION; float3 normal : NORMAL; float4 tangent : TANGENT;
  float2 uv0 : TEXCOORD0; float2 uv1 : TEXCOORD1; float2 uv2 : TEXCOORD2;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

float4 TexCoords(VertexInput v) {
  return float4(TRANSFORM_TEX(v.uv0, _MainTex), TRANSFORM_TEX(_UVSec == 0 ? v.uv0 : v.uv1, _DetailAlbedoMap));
}
float DetailMask(float2 uv) { return tex2D(_DetailMask, uv).a; }
float Occlusion(float2 uv) { return LerpOneTo(tex2D(_OcclusionMap, uv).g, _OcclusionStrength); }

float3 Albedo(float4 uvs) {
  float3 albedo = tex2D(_MainTex, uvs.xy).rgb * _Color.rgb;
#ifdef _DETAIL
  albedo *= LerpWhiteTo(tex2D(_DetailAlbedoMap, uvs.zw).rgb * unity_ColorSpaceDouble.rgb, DetailMask(uvs.xy));
#endif
  return albedo;
}

#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
float Alpha(float2 uv) { return _Color.a; }
float impasto_Smoothness(float2 uv, float otherwise) { return tex2D(_MainTex, uv).a * _GlossMapScale; }
#else
float Alpha(float2 uv) { return tex2D(_MainTex, uv).a * _Color.a; }
float impasto_Smoothness(float2 uv, float otherwise) { return otherwise; }
#endif

#ifdef _SPECGLOSSMAP
float4 SpecularGloss(float2 uv) {
  float4 texel = tex2D(_SpecGlossMap, uv);
  return float4(texel.rgb, impasto_Smoothness(uv, texel.a * _GlossMapScale));
}
float impasto_Polish(float2 uv) { return 1 - tex2D(_SpecGlossMap, uv).r; }
#else
float4 SpecularGloss(float2 uv) { return float4(_SpecColor.rgb, impasto_Smoothness(uv, _Glossiness)); }
float impasto_Polish(float2 uv) { return 1 - _Glossiness; }
#endif

float2 MetallicGloss(float2 uv) {
#ifdef _METALLICGLOSSMAP
  float4 texel = tex2D(_MetallicGlossMap, uv);
  return float2(texel.r, impasto_Smoothness(uv, texel.a * _GlossMapScale));
#else
  return float2(_Metallic, impasto_Smoothness(uv, _Glossiness));
#endif
}
float2 MetallicRough(float2 uv) { return float2(MetallicGloss(uv).x, impasto_Polish(uv)); }

float3 Emission(float2 uv) {
#ifdef _EMISSION
  return tex2D(_EmissionMap, uv).rgb * _EmissionColor.rgb;
#else
  return 0;
#endif
}

float3 NormalInTangentSpace(float4 uvs) {
  float3 normal = UnpackScaleNormal(tex2D(_BumpMap, uvs.xy), _BumpScale);
#ifdef _DETAIL
  normal = lerp(normal, BlendNormals(normal, UnpackScaleNormal(tex2D(_DetailNormalMap, uvs.zw), _DetailNormalMapScale)), DetailMask(uvs.xy));
#endif
  return normal;
}

float4 Parallax(float4 uvs, float3 toViewer) {
#ifdef _PARALLAXMAP
  uvs += ParallaxOffset1Step(tex2D(_ParallaxMap, uvs.xy).g, _Parallax, toViewer).xyxy;
#endif
  return uvs;
}
