// URP's physically based model: Lambert, and GGX with its other terms folded into one of Kelemen's
// form. Lighting.hlsl includes this. A clear coat is taken and not drawn.
#pragma once

#define kDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
#define kDieletricSpec kDielectricSpec

struct BRDFData {
  float3 albedo, diffuse, specular;
  float reflectivity, perceptualRoughness, roughness, roughness2, grazingTerm, normalizationTerm, roughness2MinusOne;
};

float ReflectivitySpecular(float3 specular) { return Max3(specular.r, specular.g, specular.b); }
float OneMinusReflectivityMetallic(float metallic) { return kDielectricSpec.a * (1 - metallic); }
float MetallicFromReflectivity(float reflectivity) { return (reflectivity - kDielectricSpec.r) / kDielectricSpec.a; }

void InitializeBRDFDataDirect(float3 albedo, float3 diffuse, float3 specular, float reflectivity, float rest,
                              float smoothness, inout float alpha, out BRDFData brdf) {
  float roughness = max(Sq(1 - smoothness), HALF_MIN_SQRT);
  BRDFData made = {albedo, AlphaPremultiply(diffuse, alpha), specular, reflectivity, 1 - smoothness, roughness,
                   Sq(roughness), saturate(smoothness + reflectivity), 4 * roughness + 2, Sq(roughness) - 1};
  brdf = made;
}
void InitializeBRDFData(float3 albedo, float metallic, float3 specular, float smoothness, inout float alpha, out BRDFData brdf) {
#ifdef _SPECULAR_SETUP
  float rest = 1 - ReflectivitySpecular(specular);
#else
  float rest = OneMinusReflectivityMetallic(metallic);
  specular = lerp(kDielectricSpec.rgb, albedo, metallic);
#endif
  InitializeBRDFDataDirect(albedo, albedo * rest, specular, 1 - rest, rest, smoothness, alpha, brdf);
}
void InitializeBRDFData(inout SurfaceData surface, out BRDFData brdf) {
  InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdf);
}
BRDFData CreateClearCoatBRDFData(SurfaceData surface, inout BRDFData brdf) { return (BRDFData)0; }

float DirectBRDFSpecular(BRDFData brdf, float3 normal, float3 toLight, float3 view) {
  float3 halfway = SafeNormalize(toLight + view);
  float spread = Sq(saturate(dot(normal, halfway))) * brdf.roughness2MinusOne + 1.00001;
  return brdf.roughness2 / (Sq(spread) * max(Sq(saturate(dot(toLight, halfway))), 0.1) * brdf.normalizationTerm);
}
float3 DirectBRDF(BRDFData brdf, float3 normal, float3 toLight, float3 view) {
  return brdf.diffuse + brdf.specular * DirectBRDFSpecular(brdf, normal, toLight, view);
}
#ifdef _SPECULARHIGHLIGHTS_OFF
#define IMPASTO_NO_HIGHLIGHTS true
#else
#define IMPASTO_NO_HIGHLIGHTS false
#endif
float3 DirectBDRF(BRDFData brdf, float3 normal, float3 toLight, float3 view, bool dull = IMPASTO_NO_HIGHLIGHTS) {
  return dull ? brdf.diffuse : DirectBRDF(brdf, normal, toLight, view);
}

float3 LightingPhysicallyBased(BRDFData brdf, float3 color, float3 toLight, float attenuation, float3 normal, float3 view,
                               bool dull = IMPASTO_NO_HIGHLIGHTS) {
  return DirectBDRF(brdf, normal, toLight, view, dull) * color * (attenuation * saturate(dot(normal, toLight)));
}
float3 LightingPhysicallyBased(BRDFData brdf, Light light, float3 normal, float3 view, bool dull = IMPASTO_NO_HIGHLIGHTS) {
  return LightingPhysicallyBased(brdf, light.color, light.direction, light.distanceAttenuation * light.shadowAttenuation, normal, view, dull);
}
float3 LightingPhysicallyBased(BRDFData brdf, BRDFData coat, Light light, float3 normal, float3 view, float coatMask, bool dull) {
  return LightingPhysicallyBased(brdf, light, normal, view, dull);
}

float3 EnvironmentBRDFSpecular(BRDFData brdf, float fresnel) { return lerp(brdf.specular, brdf.grazingTerm, fresnel) / (brdf.roughness2 + 1); }
float3 EnvironmentBRDF(BRDFData brdf, float3 diffuse, float3 mirrored, float fresnel) {
  return diffuse * brdf.diffuse + mirrored * EnvironmentBRDFSpecular(brdf, fresnel);
}
float3 GlobalIllumination(BRDFData brdf, float3 baked, float occlusion, float3 normal, float3 view) {
  return EnvironmentBRDF(brdf, baked, _GlossyEnvironmentColor.rgb, Pow4(1 - saturate(dot(normal, view)))) * occlusion;
}
float3 GlobalIllumination(BRDFData brdf, float3 baked, float occlusion, float3 positionWS, float3 normal, float3 view) {
  return GlobalIllumination(brdf, baked, occlusion, normal, view);
}
float3 GlobalIllumination(BRDFData brdf, BRDFData coat, float coatMask, float3 baked, float occlusion, float3 normal, float3 view) {
  return GlobalIllumination(brdf, baked, occlusion, normal, view);
}
float3 GlobalIllumination(BRDFData brdf, BRDFData coat, float coatMask, float3 baked, float occlusion, float3 positionWS,
                          float3 normal, float3 view, float2 uv = 0) {
  return GlobalIllumination(brdf, baked, occlusion, normal, view);
}
