// The Standard and StandardSpecular lighting models, with approximate colours.
#pragma once
#include "UnityGlobalIllumination.cginc"
#include "UnityStandardBRDF.cginc"
#include "UnityGBuffer.cginc"

struct SurfaceOutputStandard { float3 Albedo, Normal, Emission; float Metallic, Smoothness, Occlusion, Alpha; };
struct SurfaceOutputStandardSpecular { float3 Albedo, Specular, Normal, Emission; float Smoothness, Occlusion, Alpha; };

#ifndef UNITY_BRDF_PBS
#define UNITY_BRDF_PBS impasto_Brdf
#endif
// The highlights of lightmaps, of which there are none.
#define UNITY_BRDF_GI(diffuse, reflectance, matte, smoothness, normal, toViewer, occlusion, gi) float3(0, 0, 0)

float4 impasto_Standard(float3 diffuse, float3 reflectance, float matte, float smoothness, float alpha, float3 normal,
                        float3 toViewer, UnityGI gi) {
  float coverage;
  diffuse = PreMultiplyAlpha(diffuse, alpha, matte, coverage);
  return float4(impasto_Brdf(diffuse, reflectance, matte, smoothness, normalize(normal), toViewer, gi.light, gi.indirect).rgb, coverage);
}

float4 LightingStandard(SurfaceOutputStandard s, float3 toViewer, UnityGI gi) {
  float3 reflectance;
  float matte;
  float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, reflectance, matte);
  return impasto_Standard(diffuse, reflectance, matte, s.Smoothness, s.Alpha, s.Normal, toViewer, gi);
}
float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 toViewer, UnityGI gi) {
  float matte;
  float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, matte);
  return impasto_Standard(diffuse, s.Specular, matte, s.Smoothness, s.Alpha, s.Normal, toViewer, gi);
}

#define UNITY_GLOSSY_ENV_FROM_SURFACE(ray, s, data) \
  Unity_GlossyEnvironmentData ray = UnityGlossyEnvironmentSetup(s.Smoothness, data.worldViewDir, s.Normal, 0);
#define UNITY_GI(gi, s, data) gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, normalize(s.Normal));

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, s, data) }
void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, s, data) }

// No deferred pass is drawn, but a custom model that wraps Standard often calls these.
float4 LightingStandard_Deferred(SurfaceOutputStandard s, float3 toViewer, UnityGI gi, out float4 diffuse,
                                 out float4 specular, out float4 normal) {
  float3 reflectance;
  float matte;
  diffuse = float4(DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, reflectance, matte), s.Occlusion);
  specular = float4(reflectance, s.Smoothness);
  normal = float4(s.Normal / 2 + 0.5, 1);
  return float4(s.Emission + LightingStandard(s, toViewer, gi).rgb, 1);
}
float4 LightingStandardSpecular_Deferred(SurfaceOutputStandardSpecular s, float3 toViewer, UnityGI gi, out float4 diffuse,
                                         out float4 specular, out float4 normal) {
  float matte;
  diffuse = float4(EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, matte), s.Occlusion);
  specular = float4(s.Specular, s.Smoothness);
  normal = float4(s.Normal / 2 + 0.5, 1);
  return float4(s.Emission + LightingStandardSpecular(s, toViewer, gi).rgb, 1);
}
