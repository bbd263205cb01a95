// Transforms between object, world, view, clip and tangent space. Core.hlsl includes this.
#pragma once

float4x4 GetObjectToWorldMatrix() { return unity_ObjectToWorld; }
float4x4 GetWorldToObjectMatrix() { return unity_WorldToObject; }
float4x4 GetPrevObjectToWorldMatrix() { return unity_ObjectToWorld; }
float4x4 GetWorldToViewMatrix() { return unity_MatrixV; }
float4x4 GetViewToWorldMatrix() { return unity_MatrixInvV; }
float4x4 GetWorldToHClipMatrix() { return unity_MatrixVP; }
float4x4 GetViewToHClipMatrix() { return glstate_matrix_projection; }
float GetOddNegativeScale() { return unity_WorldTransformParams.w < 0 ? -1 : 1; }
float3 GetAbsolutePositionWS(float3 place) { return place; }
float3 GetCameraRelativePositionWS(float3 place) { return place; }

float3 TransformObjectToWorld(float3 place) { return mul(unity_ObjectToWorld, float4(place, 1)).xyz; }
float3 TransformWorldToObject(float3 place) { return mul(unity_WorldToObject, float4(place, 1)).xyz; }
float3 TransformWorldToView(float3 place) { return mul(unity_MatrixV, float4(place, 1)).xyz; }
float3 TransformViewToWorld(float3 place) { return mul(unity_MatrixInvV, float4(place, 1)).xyz; }
float4 TransformWorldToHClip(float3 place) { return mul(unity_MatrixVP, float4(place, 1)); }
float4 TransformWViewToHClip(float3 place) { return mul(glstate_matrix_projection, float4(place, 1)); }
// Through the world, so that a depth prepass agrees in every bit with a pass that takes both steps.
float4 TransformObjectToHClip(float3 place) { return TransformWorldToHClip(TransformObjectToWorld(place)); }

#define IMPASTO_TURN(name, normalizes, formula) \
  float3 name(float3 v, bool unit = normalizes) { return unit ? SafeNormalize(formula) : formula; }
IMPASTO_TURN(TransformObjectToWorldDir, true, mul((float3x3)unity_ObjectToWorld, v))
IMPASTO_TURN(TransformWorldToObjectDir, true, mul((float3x3)unity_WorldToObject, v))
IMPASTO_TURN(TransformObjectToWorldNormal, true, mul(v, (float3x3)unity_WorldToObject))
IMPASTO_TURN(TransformWorldToObjectNormal, true, mul(v, (float3x3)unity_ObjectToWorld))
IMPASTO_TURN(TransformWorldToViewDir, false, mul((float3x3)unity_MatrixV, v))
IMPASTO_TURN(TransformViewToWorldDir, false, mul((float3x3)unity_MatrixInvV, v))
IMPASTO_TURN(TransformWorldToHClipDir, false, mul((float3x3)unity_MatrixVP, v))
#define TransformWorldToViewNormal TransformWorldToViewDir
#define TransformViewToWorldNormal TransformViewToWorldDir

// A frame's rows are the tangent, the bitangent and the normal, in the world.
float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float hand) {
  return float3x3(tangent, cross(normal, tangent) * hand * GetOddNegativeScale(), normal);
}
float3 TransformTangentToWorld(float3 v, float3x3 frame, bool unit = false) {
  return unit ? SafeNormalize(mul(v, frame)) : mul(v, frame);
}
#define TransformTangentToWorldDir TransformTangentToWorld
float3 TransformWorldToTangentDir(float3 v, float3x3 frame, bool unit = false) {
  float3x3 cofactors = {cross(frame[1], frame[2]), cross(frame[2], frame[0]), cross(frame[0], frame[1])};
  float3 turned = mul(cofactors, v) / dot(frame[0], cofactors[0]);
  return unit ? SafeNormalize(turned) : turned;
}
float3 TransformWorldToTangent(float3 v, float3x3 frame, bool unit = true) { return TransformWorldToTangentDir(v, frame, unit); }
float3 TransformTangentToObject(float3 v, float3x3 frame) { return TransformWorldToObjectNormal(mul(v, frame)); }
float3 TransformObjectToTangent(float3 v, float3x3 frame) { return TransformWorldToTangent(TransformObjectToWorldNormal(v, false), frame); }

float4 ComputeScreenPos(float4 positionCS) {
  return float4((positionCS.xy * float2(1, _ProjectionParams.x) + positionCS.w) / 2, positionCS.zw);
}

struct VertexPositionInputs {
  float3 positionWS, positionVS;
  float4 positionCS, positionNDC;
};
VertexPositionInputs GetVertexPositionInputs(float3 positionOS) {
  float3 place = TransformObjectToWorld(positionOS);
  float4 inClip = TransformWorldToHClip(place);
  VertexPositionInputs places = {place, TransformWorldToView(place), inClip, ComputeScreenPos(inClip)};
  return places;
}

struct VertexNormalInputs {
  float3 tangentWS, bitangentWS, normalWS;
};
VertexNormalInputs GetVertexNormalInputs(float3 normalOS) {
  VertexNormalInputs axes = {1, 0, 0, 0, 1, 0, TransformObjectToWorldNormal(normalOS)};
  return axes;
}
VertexNormalInputs GetVertexNormalInputs(float3 normalOS, float4 tangentOS) {
  return (VertexNormalInputs)CreateTangentToWorld(TransformObjectToWorldNormal(normalOS),
                                                  TransformObjectToWorldDir(tangentOS.xyz), tangentOS.w);
}
float3 NormalizeNormalPerVertex(float3 normal) { return normalize(normal); }
float3 NormalizeNormalPerPixel(float3 normal) { return SafeNormalize(normal); }

bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return -unity_MatrixV[2].xyz; }
float3 GetWorldSpaceViewDir(float3 place) { return IsPerspectiveProjection() ? _WorldSpaceCameraPos - place : -GetViewForwardDir(); }
float3 GetWorldSpaceNormalizeViewDir(float3 place) { return normalize(GetWorldSpaceViewDir(place)); }
float3 GetObjectSpaceNormalizeViewDir(float3 place) { return TransformWorldToObjectDir(GetWorldSpaceViewDir(TransformObjectToWorld(place))); }
float LinearDepthToEyeDepth(float stored) { return lerp(_ProjectionParams.y, _ProjectionParams.z, stored); }

float4 GetScaledScreenParams() { return _ScaledScreenParams; }
float2 GetNormalizedScreenSpaceUV(float2 pixel) { return pixel / _ScaledScreenParams.xy; }
float2 GetNormalizedScreenSpaceUV(float4 pixel) { return GetNormalizedScreenSpaceUV(pixel.xy); }
// OpenGL's rows already run upwards.
void TransformScreenUV(inout float2 uv, float height = 0) {}
void TransformNormalizedScreenUV(inout float2 uv) {}
