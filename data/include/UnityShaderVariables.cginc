// The variables that the planner sets, under their present names and their old ones.
#pragma once
#include "HLSLSupport.cginc"
#define UNITY_SHADER_VARIABLES_INCLUDED

float4 _Time, _SinTime, _CosTime, unity_DeltaTime;

float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams;
float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_WorldToCamera, unity_CameraToWorld;

float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 unity_WorldTransformParams, unity_LODFade;
float4x4 unity_MatrixV, unity_MatrixInvV, unity_MatrixVP, glstate_matrix_projection;
float4x4 unity_MatrixMV, unity_MatrixMVP, unity_MatrixTMV, unity_MatrixITMV;

float4 _WorldSpaceLightPos0, _LightPositionRange, _LightShadowData, unity_LightShadowBias;
float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround;
float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
float4 unity_LightColor[8], unity_LightPosition[8], unity_LightAtten[8], unity_SpotDirection[8];
float4 unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_4LightAtten0;
float4x4 unity_WorldToShadow[4];
UNITY_DECLARE_TEXCUBE(unity_SpecCube0);
UNITY_DECLARE_TEXCUBE_NOSAMPLER(unity_SpecCube1);
float4 unity_SpecCube0_HDR, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;

float4 unity_FogColor, unity_FogParams;
// These are zero: there is no lightmap.
float4 unity_LightmapST, unity_DynamicLightmapST;
// The planner sets none of these, so a program that reads one is approximate.
UNITY_DECLARE_TEX2D(unity_Lightmap);
UNITY_DECLARE_TEX2D(unity_DynamicLightmap);
UNITY_DECLARE_TEX2D(unity_ShadowMask);
UNITY_DECLARE_TEX3D(unity_ProbeVolumeSH);
Texture2D unity_LightmapInd, unity_DynamicDirectionality, unity_DynamicNormal;
float4 unity_ProbesOcclusion, unity_OcclusionMaskSelector, unity_IndirectSpecColor, unity_ShadowColor, unity_RenderingLayer;
float4 unity_ShadowSplitSpheres[4], unity_ShadowSplitSqRadii, _LightSplitsNear, _LightSplitsFar;
float4 unity_ShadowFadeCenterAndType, _LightProjectionParams, unity_ProbeVolumeParams;
float4x4 unity_ProbeVolumeWorldToObject;
float3 unity_ProbeVolumeSizeInv, unity_ProbeVolumeMin;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_VP unity_MatrixVP
#ifdef PROCEDURAL_INSTANCING_ON  // Its function sets the object's own matrices.
#define unity_MatrixMV mul(unity_MatrixV, unity_ObjectToWorld)
#define unity_MatrixMVP mul(unity_MatrixVP, unity_ObjectToWorld)
#define unity_MatrixTMV transpose(unity_MatrixMV)
#define unity_MatrixITMV transpose(mul(unity_WorldToObject, unity_MatrixInvV))
#endif
#define UNITY_MATRIX_MV unity_MatrixMV
#define UNITY_MATRIX_MVP unity_MatrixMVP
#define UNITY_MATRIX_T_MV unity_MatrixTMV
#define UNITY_MATRIX_IT_MV unity_MatrixITMV
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE2 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE3 UNITY_MATRIX_TEXTURE0
#define UNITY_LIGHTMODEL_AMBIENT unity_AmbientSky
#define glstate_lightmodel_ambient (unity_AmbientSky / 2)

#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define _World2Shadow unity_WorldToShadow[0]
#define _LightMatrix0 unity_WorldToLight
#define _CameraToWorld unity_CameraToWorld
#define _WorldToCamera unity_WorldToCamera
#define _Projector unity_Projector
#define _ProjectorClip unity_ProjectorClip
#define unity_Scale float4(1, 1, 1, 1)

// Through the world, so that it agrees in every bit with a pass that takes those two steps itself.
float4 UnityObjectToClipPos(float3 place) {
  return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(place, 1)));
}
float4 UnityObjectToClipPos(float4 place) { return UnityObjectToClipPos(place.xyz); }
