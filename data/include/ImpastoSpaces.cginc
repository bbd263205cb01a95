// The part of UnityCG.cginc that moves between object, world, view, clip and screen space.
#pragma once

float3 impasto_WorldPlace(float3 place) { return mul(unity_ObjectToWorld, float4(place, 1)).xyz; }

float4 UnityWorldToClipPos(float3 place) { return mul(unity_MatrixVP, float4(place, 1)); }
float4 UnityViewToClipPos(float3 place) { return mul(glstate_matrix_projection, float4(place, 1)); }
float3 UnityWorldToViewPos(float3 place) { return mul(unity_MatrixV, float4(place, 1)).xyz; }
float3 UnityObjectToViewPos(float3 place) { return UnityWorldToViewPos(impasto_WorldPlace(place)); }
float3 UnityObjectToViewPos(float4 place) { return UnityObjectToViewPos(place.xyz); }

float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }
float3 Unity_SafeNormalize(float3 direction) { return direction * rsqrt(max(dot(direction, direction), 0.001)); }

// None of these is normalized. A directional light has w = 0.
float3 UnityWorldSpaceLightDir(float3 place) { return _WorldSpaceLightPos0.xyz - place * _WorldSpaceLightPos0.w; }
float3 UnityWorldSpaceViewDir(float3 place) { return _WorldSpaceCameraPos - place; }
float3 WorldSpaceLightDir(float4 vertex) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, vertex).xyz); }
float3 WorldSpaceViewDir(float4 vertex) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, vertex).xyz); }
float3 ObjSpaceLightDir(float4 vertex) {
  return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz - vertex.xyz * _WorldSpaceLightPos0.w;
}
float3 ObjSpaceViewDir(float4 vertex) {
  return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - vertex.xyz;
}

// These take the vertex function's input to be called v.
#define SCALED_NORMAL v.normal
#define TANGENT_SPACE_ROTATION \
  float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); \
  float3x3 rotation = {v.tangent.xyz, binormal, v.normal}
#define COMPUTE_EYEDEPTH(result) result = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 (-UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)unity_MatrixITMV, v.normal))

// No target is flipped on OpenGL, so the screen and a grab of it have the same coordinates.
float4 ComputeScreenPos(float4 clipPlace) { return float4((clipPlace.xy + clipPlace.w) / 2, clipPlace.zw); }
#define ComputeNonStereoScreenPos ComputeScreenPos
#define ComputeGrabScreenPos ComputeScreenPos

float2 TransformViewToProjection(float2 offset) { return mul((float2x2)glstate_matrix_projection, offset); }
float3 TransformViewToProjection(float3 offset) { return mul((float3x3)glstate_matrix_projection, offset); }

float4 UnityPixelSnap(float4 clipPlace) {
  float2 pixelsPerUnit = _ScreenParams.xy / 2 / clipPlace.w;
  return float4(round(clipPlace.xy * pixelsPerUnit) / pixelsPerUnit, clipPlace.zw);
}

float Linear01Depth(float stored) { return rcp(stored * _ZBufferParams.x + _ZBufferParams.y); }
float LinearEyeDepth(float stored) { return rcp(stored * _ZBufferParams.z + _ZBufferParams.w); }
#define DECODE_EYEDEPTH(stored) LinearEyeDepth(stored)
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) (z)
