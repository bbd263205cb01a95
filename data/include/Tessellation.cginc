// Functions that choose tessellation factors. Each result has the three edges' factors, where edge n
// lies opposite corner n, and then their mean for the inside. Corners are in object space.
#pragma once
#include "UnityShaderVariables.cginc"

float3 impasto_InWorld(float4 corner) { return mul(unity_ObjectToWorld, corner).xyz; }
float4 impasto_WithInside(float3 edges) { return float4(edges, (edges.x + edges.y + edges.z) / 3); }

// `most` up to the distance `near`, falling to a hundredth of it at `far`.
float UnityCalcDistanceTessFactor(float4 corner, float near, float far, float most) {
  float away = distance(impasto_InWorld(corner), _WorldSpaceCameraPos);
  return most * clamp((far - away) / (far - near), 0.01, 1);
}

float4 UnityCalcTriEdgeTessFactors(float3 atCorners) {
  return impasto_WithInside((atCorners.yzx + atCorners.zxy) / 2);
}

float4 UnityDistanceBasedTess(float4 a, float4 b, float4 c, float near, float far, float most) {
  return UnityCalcTriEdgeTessFactors(float3(UnityCalcDistanceTessFactor(a, near, far, most),
                                            UnityCalcDistanceTessFactor(b, near, far, most),
                                            UnityCalcDistanceTessFactor(c, near, far, most)));
}

// Cuts an edge between two places in the world into pieces about `pixels` long.
float UnityCalcEdgeTessFactor(float3 from, float3 to, float pixels) {
  float away = distance((from + to) / 2, _WorldSpaceCameraPos);
  return max(_ScreenParams.y * distance(from, to) / (pixels * away), 1);
}

float4 UnityEdgeLengthBasedTess(float4 a, float4 b, float4 c, float pixels) {
  float3 p = impasto_InWorld(a), q = impasto_InWorld(b), r = impasto_InWorld(c);
  return impasto_WithInside(float3(UnityCalcEdgeTessFactor(q, r, pixels), UnityCalcEdgeTessFactor(r, p, pixels),
                                   UnityCalcEdgeTessFactor(p, q, pixels)));
}

float UnityDistanceFromPlane(float3 place, float4 plane) { return dot(plane.xyz, place) + plane.w; }

// Whether three places in the world are all `margin` or more beyond one of the view's four sides.
bool UnityWorldViewFrustumCull(float3 p, float3 q, float3 r, float margin) {
  bool outside = false;
  [unroll] for (int side = 0; side < 4; ++side) {
    float4 plane = unity_CameraWorldClipPlanes[side];
    float nearest = max(UnityDistanceFromPlane(p, plane), max(UnityDistanceFromPlane(q, plane), UnityDistanceFromPlane(r, plane)));
    outside = outside || nearest <= -margin;
  }
  return outside;
}

float4 UnityEdgeLengthBasedTessCull(float4 a, float4 b, float4 c, float pixels, float displacement) {
  bool unseen = UnityWorldViewFrustumCull(impasto_InWorld(a), impasto_InWorld(b), impasto_InWorld(c), displacement);
  return unseen ? (float4)0 : UnityEdgeLengthBasedTess(a, b, c, pixels);
}
