// The Standard and StandardSpecular lighting models, with approximate colours.
#pragma once
#include "UnityGlobalIllumination.cginc"
#include "ImpastoReflectance.cginc"

struct SurfaceOutputStandard { float3 Albedo, Normal, Emission; float Metallic, Smoothness, Occlusion, Alpha; };
struct SurfaceOutputStandardSpecular { float3 Albedo, Specular, Normal, Emission; float Smoothness, Occlusion, Alpha; };

// Both return the diffuse colour. `matte` is the share of light that is not reflected as a mirror would.
float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 reflectance, out float matte) {
  reflectance = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
  matte = unity_ColorSpaceDielectricSpec.a * (1 - metallic);
  return albedo * matte;
}
float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 reflectance, out float matte) {
  matte = 1 - max(reflectance.r, max(reflectance.g, reflectance.b));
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

float4 impasto_Brdf(float3 diffuse, float3 reflectance, float matte, float smoothness, float3 normal, float3 toViewer,
                    UnityLight light, UnityIndirect indirect) {
  float3 shine = reflectance * impasto_Highlight(normal, light.dir, Unity_SafeNormalize(light.dir + toViewer), 1 - smoothness);
  return float4((diffuse + shine) * light.color * saturate(dot(normal, light.dir)) + diffuse * indirect.diffuse +
                impasto_Mirroring(reflectance, normal, toViewer, 1 - smoothness) * indirect.specular, 1);
}
#define UNITY_BRDF_PBS impasto_Brdf
#define BRDF1_Unity_PBS impasto_Brdf
#define BRDF2_Unity_PBS impasto_Brdf
#define BRDF3_Unity_PBS impasto_Brdf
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
