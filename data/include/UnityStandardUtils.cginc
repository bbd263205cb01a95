// The small helpers of Unity's Standard shader that other shaders borrow.
#pragma once
#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"

float3 UnpackScaleNormal(float4 texel, float scale) { return UnpackNormalWithScale(texel, scale); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
float LerpOneTo(float value, float amount) { return lerp(1, value, amount); }
float3 LerpWhiteTo(float3 color, float amount) { return lerp(1, color, amount); }
float DotClamped(float3 a, float3 b) { return saturate(dot(a, b)); }
float LambertTerm(float3 normal, float3 toLight) { return DotClamped(normal, toLight); }
float BlinnTerm(float3 normal, float3 halfway) { return DotClamped(normal, halfway); }
#define UnpackScaleNormalRGorAG UnpackScaleNormal
float3 UnpackScaleNormalDXT5nm(float4 texel, float scale) { return UnpackScaleNormal(float4(1, texel.gba), scale); }
float2 ParallaxOffset1Step(float height, float scale, float3 toViewer) { return ParallaxOffset(height, scale, toViewer); }

float3x3 CreateTangentToWorldPerVertex(float3 normal, float3 tangent, float handedness) {
  return float3x3(tangent, cross(normal, tangent) * handedness * unity_WorldTransformParams.w, normal);
}

// The harmonics are evaluated for each pixel, so a vertex adds nothing.
float3 ShadeSHPerVertex(float3 normal, float3 ambient) { return ambient; }
float3 ShadeSHPerPixel(float3 normal, float3 ambient, float3 place) { return ambient + impasto_Ambient(normal); }
float3 ShadeSHPerPixel(float3 normal, float3 ambient) { return ambient + impasto_Ambient(normal); }

// Where a ray from `place` leaves a probe's box, as seen from the probe. `centre.w` turns this on.
float3 BoxProjectedCubemapDirection(float3 ray, float3 place, float4 centre, float4 low, float4 high) {
  float3 unit = normalize(ray), reach = ((unit > 0 ? high.xyz : low.xyz) - place) / unit;
  return centre.w > 0 ? place + unit * min(reach.x, min(reach.y, reach.z)) - centre.xyz : ray;
}

float SpecularStrength(float3 reflectance) { return max(reflectance.r, max(reflectance.g, reflectance.b)); }
float OneMinusReflectivityFromMetallic(float metallic) { return unity_ColorSpaceDielectricSpec.a * (1 - metallic); }

// Both return the diffuse colour. `matte` is the share of light that is not reflected as a mirror would.
float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 reflectance, out float matte) {
  reflectance = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
  matte = OneMinusReflectivityFromMetallic(metallic);
  return albedo * matte;
}
float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 reflectance, out float matte) {
  matte = 1 - SpecularStrength(reflectance);
  return albedo * matte;
}

// What a clear surface reflects does not come through it, so reflection adds to its coverage.
float3 PreMultiplyAlpha(float3 diffuse, float alpha, float matte, out float coverage) {
#ifdef _ALPHAPREMULTIPLY_ON
  coverage = lerp(1, alpha, matte);
  return diffuse * alpha;
#else
  coverage = alpha;
  return diffuse;
#endif
}
