// The variables that the planner sets for URP, the transforms between spaces, and fog.
#pragma once
#include "Common.hlsl"
#include "UnityInstancing.cginc"
#define UNIVERSAL_PIPELINE_CORE_INCLUDED
#define UNIVERSAL_INPUT_INCLUDED
#define UNITY_SHADER_VARIABLES_FUNCTIONS_INCLUDED
#define UNITY_SPACE_TRANSFORMS_INCLUDED

// Forward+ gives each object its lights as Forward does, so its keywords are never on.
#define USE_FORWARD_PLUS 0
#define USE_CLUSTER_LIGHT_LOOP 0
#define USE_STRUCTURED_BUFFER_FOR_LIGHT_DATA 0
#define MAX_VISIBLE_LIGHTS 16
#define SHADER_HINT_NICE_QUALITY 1
#define BUMP_SCALE_NOT_SUPPORTED 0

#define SHADERPASS_FORWARD 0
#define SHADERPASS_GBUFFER 1
#define SHADERPASS_DEPTHONLY 2
#define SHADERPASS_SHADOWCASTER 3
#define SHADERPASS_META 4
#define SHADERPASS_2D 5
#define SHADERPASS_UNLIT 6
#define SHADERPASS_SPRITELIT 7
#define SHADERPASS_SPRITEUNLIT 10
#define SHADERPASS_DEPTHNORMALSONLY 11
#define SHADERPASS_DEPTHNORMALS 23

// There is one eye, so a texture of the screen is a plain one.
#define TEXTURE2D_X TEXTURE2D
#define TEXTURE2D_X_HALF TEXTURE2D
#define TEXTURE2D_X_FLOAT TEXTURE2D
#define TEXTURE2D_X_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_X_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_X_LOD SAMPLE_TEXTURE2D_LOD
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define LOAD_TEXTURE2D_X_LOD LOAD_TEXTURE2D_LOD
#define GATHER_TEXTURE2D_X GATHER_TEXTURE2D
#define GATHER_RED_TEXTURE2D_X GATHER_RED_TEXTURE2D
#define UNITY_TEXTURE_STREAMING_DEBUG_VARS
#define UNITY_TEXTURE_STREAMING_DEBUG_VARS_FOR_TEX(name)

float4 _Time, _SinTime, _CosTime, unity_DeltaTime, _TimeParameters;
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ScaledScreenParams, _ScreenSize, _ZBufferParams, unity_OrthoParams;
float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_WorldToCamera, unity_CameraToWorld;
float4x4 unity_MatrixV, unity_MatrixInvV, glstate_matrix_projection, unity_MatrixInvP, unity_MatrixVP, unity_MatrixInvVP;
float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 unity_WorldTransformParams, unity_LODFade, unity_FogColor, unity_FogParams;

float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround, _GlossyEnvironmentColor;
float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
float4 unity_LightmapST, unity_DynamicLightmapST;
TEXTURECUBE(unity_SpecCube0); SAMPLER(samplerunity_SpecCube0);
TEXTURECUBE(unity_SpecCube1); SAMPLER(samplerunity_SpecCube1);
float4 unity_SpecCube0_HDR, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;
// The planner sets none of these, so a program that reads one is approximate.
TEXTURE2D(unity_Lightmap); SAMPLER(samplerunity_Lightmap);
TEXTURE2D(unity_LightmapInd);
TEXTURE2D(unity_ShadowMask); SAMPLER(samplerunity_ShadowMask);

#ifdef IMPASTO_BUILT_IN_TARGET
// A Shader Graph for the built-in pipeline has only the main light, under that pipeline's names.
float4 _WorldSpaceLightPos0, _LightColor0;
#define _MainLightPosition _WorldSpaceLightPos0
#define _MainLightColor _LightColor0
#define _ScaledScreenParams _ScreenParams
#define _GlossyEnvironmentColor unity_AmbientSky
static const float4 unity_LightData = float4(0, 0, 1, 0);
#else
float4 _MainLightPosition, _MainLightColor;
float4 unity_LightData;  // y counts the object's additional lights, and z is 1 if the main one is on it.
#endif
// These hold the lights of the object that is being drawn, and not all that the camera sees.
float4 _AdditionalLightsCount;
float4 _AdditionalLightsPosition[MAX_VISIBLE_LIGHTS], _AdditionalLightsColor[MAX_VISIBLE_LIGHTS];
float4 _AdditionalLightsAttenuation[MAX_VISIBLE_LIGHTS], _AdditionalLightsSpotDir[MAX_VISIBLE_LIGHTS];
static const float4 unity_LightIndices[2] = {float4(0, 1, 2, 3), float4(4, 5, 6, 7)};

// What is the same in every frame here. A sprite's colour and flips are in its mesh.
static const float4 unity_ProbesOcclusion = 1, _MainLightOcclusionProbes = 0, _SubtractiveShadowColor = 0;
static const float4 unity_SpriteColor = 1, unity_SpriteProps = float4(1, 1, 0, 0), _ScaleBiasRt = float4(1, 0, 1, 1);
static const float4 _RTHandleScale = 1, _AmbientOcclusionParam = 0;
static const float2 _GlobalMipBias = float2(0, 1);
#ifdef IMPASTO_ALPHA_TO_MASK
static const float _AlphaToMaskAvailable = 1;
#else
static const float _AlphaToMaskAvailable = 0;
#endif
static const uint _MainLightLayerMask = 0xFFFFFFFFu;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP
#define UNITY_MATRIX_MV mul(unity_MatrixV, unity_ObjectToWorld)
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_IT_MV transpose(mul(unity_WorldToObject, unity_MatrixInvV))
#define UNITY_MATRIX_MVP mul(unity_MatrixVP, unity_ObjectToWorld)
#define UNITY_PREV_MATRIX_M unity_ObjectToWorld
#define UNITY_PREV_MATRIX_I_M unity_WorldToObject
#define UNITY_LIGHTMODEL_AMBIENT unity_AmbientSky
#define glstate_lightmodel_ambient (unity_AmbientSky / 2)

struct InputData {
  float3 positionWS;
  float4 positionCS;
  float3 normalWS, viewDirectionWS;
  float4 shadowCoord;
  float fogCoord;
  float3 vertexLighting, bakedGI;
  float2 normalizedScreenSpaceUV;
  float4 shadowMask;
  float3x3 tangentToWorld;
};

#include "Spaces.hlsl"

// Fog. The factor from a vertex becomes an intensity, which is 1 where there is no fog.
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(depth) max(((depth) + _ProjectionParams.y) / (_ProjectionParams.z + _ProjectionParams.y) * _ProjectionParams.z, 0)
float ComputeFogFactorZ0ToFar(float depth) {
#if defined(FOG_LINEAR)
  return saturate(depth * unity_FogParams.z + unity_FogParams.w);
#elif defined(FOG_EXP) || defined(FOG_EXP2)
  return depth * unity_FogParams.x;
#else
  return 0;
#endif
}
float ComputeFogFactor(float clipZ) { return ComputeFogFactorZ0ToFar(UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ)); }
float InitializeInputDataFog(float4 positionWS, float vertexFactor) {
  return ComputeFogFactorZ0ToFar(max(-TransformWorldToView(positionWS.xyz).z - _ProjectionParams.y, 0));
}
float ComputeFogIntensity(float factor) {
#if defined(FOG_LINEAR)
  return factor;
#elif defined(FOG_EXP)
  return saturate(exp2(-factor));
#elif defined(FOG_EXP2)
  return saturate(exp2(-factor * factor));
#else
  return 0;
#endif
}
float3 MixFogColor(float3 color, float3 fog, float factor) {
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
  color = lerp(fog, color, ComputeFogIntensity(factor));
#endif
  return color;
}
float3 MixFog(float3 color, float factor) { return MixFogColor(color, unity_FogColor.rgb, factor); }

// Alpha, by the keywords of the surface options.
float AlphaClip(float alpha, float cutoff) {
#ifdef IMPASTO_ALPHA_TO_MASK
  // Coverage goes from none to all within one pixel of the edge.
  alpha = cutoff <= 0 ? 1 : saturate((alpha - cutoff) / max(fwidth(alpha), 0.0001) + 0.5);
  clip(alpha - 0.0001);
#else
  clip(alpha - cutoff);
#endif
  return alpha;
}
float AlphaDiscard(float alpha, float cutoff, float offset = 0) {
#if defined(_ALPHATEST_ON) && defined(IMPASTO_ALPHA_TO_MASK)
  alpha = AlphaClip(alpha, cutoff - offset);
#elif defined(_ALPHATEST_ON)
  clip(alpha - cutoff + offset);
#endif
  return alpha;
}
bool IsAlphaDiscardEnabled() {
#ifdef _ALPHATEST_ON
  return true;
#else
  return false;
#endif
}
bool IsSurfaceTypeTransparent(float surface) { return surface != 0; }
bool IsSurfaceTypeOpaque(float surface) { return surface == 0; }
float OutputAlpha(float alpha, float surface = 0) {
  return surface != 0 || (_AlphaToMaskAvailable && IsAlphaDiscardEnabled()) ? alpha : 1;
}
float3 AlphaModulate(float3 albedo, float alpha) {
#ifdef _ALPHAMODULATE_ON
  albedo = lerp(1, albedo, alpha);
#endif
  return albedo;
}
float3 AlphaPremultiply(float3 albedo, float alpha) {
#ifdef _ALPHAPREMULTIPLY_ON
  albedo *= alpha;
#endif
  return albedo;
}

// Every object and light is on every rendering layer.
uint GetMeshRenderingLayer() { return 0xFFFFFFFFu; }
uint GetMeshRenderingLightLayer() { return 0xFFFFFFFFu; }
bool IsMatchingLightLayer(uint light, uint mesh) { return (light & mesh) != 0; }

// The shift of texture coordinates that a height gives, for a view in tangent space.
float2 ParallaxOffset1Step(float height, float amplitude, float3 viewTS) {
  float3 view = normalize(viewTS);
  return (height - 0.5) * amplitude * view.xy / (view.z + 0.42);
}
float2 ParallaxMapping(TEXTURE2D_PARAM(heights, state), float3 viewTS, float amplitude, float2 uv) {
  return ParallaxOffset1Step(heights.Sample(state, uv).g, amplitude, viewTS);
}
float3 GetViewDirectionTangentSpace(float4 tangentWS, float3 normalWS, float3 viewWS) {
  return mul(CreateTangentToWorld(normalWS, tangentWS.xyz, tangentWS.w > 0 ? 1 : -1), viewWS) / length(normalWS);
}
