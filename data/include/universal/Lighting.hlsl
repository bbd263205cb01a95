// URP's lights, and its three models of how a surface answers them.
#pragma once
#include "Nothing.hlsl"
#include "Shadows.hlsl"
#include "SurfaceData.hlsl"
#define UNIVERSAL_LIGHTING_INCLUDED
#define UNIVERSAL_REALTIME_LIGHTS_INCLUDED

struct Light {
  float3 direction, color;
  float distanceAttenuation, shadowAttenuation;
  uint layerMask;
};

// There is no screen-space occlusion, so only the material's own counts.
struct AmbientOcclusionFactor {
  float indirectAmbientOcclusion, directAmbientOcclusion;
};
float SampleAmbientOcclusion(float2 uv) { return 1; }
AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 uv, float occlusion) { return (AmbientOcclusionFactor)float2(occlusion, 1); }
AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData input, SurfaceData surface) { return CreateAmbientOcclusionFactor(0, surface.occlusion); }
AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 uv) { return CreateAmbientOcclusionFactor(uv, 1); }
float4 CalculateShadowMask(InputData input) { return 1; }
float3 SampleMainLightCookie(float3 positionWS) { return 1; }
float3 SampleAdditionalLightCookie(int light, float3 positionWS) { return 1; }

Light GetMainLight() {
  Light light = {_MainLightPosition.xyz, _MainLightColor.rgb, unity_LightData.z, 1, _MainLightLayerMask};
  return light;
}
Light GetMainLight(float4 shadowCoord) {
  Light light = GetMainLight();
  light.shadowAttenuation = MainLightRealtimeShadow(shadowCoord);
  return light;
}
Light GetMainLight(float4 shadowCoord, float3 positionWS, float4 mask) {
  Light light = GetMainLight();
  light.shadowAttenuation = MainLightShadow(shadowCoord, positionWS, mask, 0);
  return light;
}
Light GetMainLight(InputData input, float4 mask, AmbientOcclusionFactor unused) {
  return GetMainLight(input.shadowCoord, input.positionWS, mask);
}

// The inverse square, eased to nothing at the light's range.
float DistanceAttenuation(float squared, float2 factors) { return Sq(saturate(1 - Sq(squared * factors.x))) / squared; }
float AngleAttenuation(float3 axis, float3 toLight, float2 factors) { return Sq(saturate(dot(axis, toLight) * factors.x + factors.y)); }

int GetAdditionalLightsCount() { return unity_LightData.y; }
uint GetPerObjectLightIndexOffset() { return 0; }
int GetPerObjectLightIndex(uint i) { return i; }
Light GetAdditionalPerObjectLight(int i, float3 positionWS) {
  float3 toLight = _AdditionalLightsPosition[i].xyz - positionWS * _AdditionalLightsPosition[i].w;
  float squared = max(dot(toLight, toLight), HALF_MIN);
  toLight *= rsqrt(squared);
  float4 factors = _AdditionalLightsAttenuation[i];
  Light light = {toLight, _AdditionalLightsColor[i].rgb,
                 DistanceAttenuation(squared, factors.xy) * AngleAttenuation(_AdditionalLightsSpotDir[i].xyz, toLight, factors.zw),
                 1, _MainLightLayerMask};
  return light;
}
Light GetAdditionalLight(uint i, float3 positionWS) { return GetAdditionalPerObjectLight(i, positionWS); }
Light GetAdditionalLight(uint i, float3 positionWS, float4 mask) {
  Light light = GetAdditionalPerObjectLight(i, positionWS);
  light.shadowAttenuation = AdditionalLightRealtimeShadow(i, positionWS, light.direction);
  return light;
}
Light GetAdditionalLight(uint i, InputData input, float4 mask, AmbientOcclusionFactor unused) {
  return GetAdditionalLight(i, input.positionWS, mask);
}
#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0; lightIndex < count; ++lightIndex) {
#define LIGHT_LOOP_END }
#define FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK
#define CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK
#define URP_FP_DIRECTIONAL_LIGHTS_COUNT 0u

// Light from all round. There is no lightmap and no probe, so it is the scene's ambient light.
float3 SampleSH(float3 normalWS) {
  float4 factors[7] = {unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC};
  return max(SampleSH9(factors, normalWS), 0);
}
float3 SampleSHVertex(float3 normalWS) { return 0; }
float3 SampleSHPixel(float3 fromVertex, float3 normalWS) { return SampleSH(normalWS); }
#define EvaluateAmbientProbe SampleSH
#define EvaluateAmbientProbeSRGB SampleSH
float3 SampleLightmap(float2 uv, float3 normalWS) { return 0; }
float3 SampleLightmap(float2 uv, float2 dynamicUV, float3 normalWS) { return 0; }
#define DECLARE_LIGHTMAP_OR_SH(lightmap, harmonics, index) float3 harmonics : TEXCOORD##index
#define OUTPUT_LIGHTMAP_UV(uv, tiling, output)
#define OUTPUT_SH(normalWS, output) output.xyz = 0
#define OUTPUT_SH4(positionWS, normalWS, view, output, ...) output.xyz = 0
#define SAMPLE_GI(lightmap, harmonics, normalWS) SampleSH(normalWS)
void MixRealtimeAndBakedGI(inout Light light, float3 normalWS, inout float3 baked) {}
void MixRealtimeAndBakedGI(inout Light light, float3 normalWS, inout float3 baked, float4 mask) {}
void MixRealtimeAndBakedGI(inout Light light, float3 normalWS, inout float3 baked, AmbientOcclusionFactor unused) {}
float3 GlossyEnvironmentReflection(float3 ray, float roughness, float occlusion) { return _GlossyEnvironmentColor.rgb * occlusion; }
float3 GlossyEnvironmentReflection(float3 ray, float3 positionWS, float roughness, float occlusion, float2 uv = 0) {
  return GlossyEnvironmentReflection(ray, roughness, occlusion);
}
float3 CalculateIrradianceFromReflectionProbes(float3 ray, float3 positionWS, float roughness, float2 uv = 0) { return _GlossyEnvironmentColor.rgb; }
float3 BoxProjectedCubemapDirection(float3 ray, float3 positionWS, float4 centre, float4 low, float4 high) { return ray; }

#include "Reflectance.hlsl"

float3 LightingLambert(float3 color, float3 toLight, float3 normal) { return color * saturate(dot(normal, toLight)); }
float3 LightingSpecular(float3 color, float3 toLight, float3 normal, float3 view, float4 specular, float power) {
  return color * specular.rgb * pow(saturate(dot(normal, SafeNormalize(toLight + view))), power);
}
float3 impasto_Arriving(Light light) { return light.color * light.distanceAttenuation * light.shadowAttenuation; }
float3 VertexLighting(float3 positionWS, float3 normalWS) {
  float3 sum = 0;
#ifdef _ADDITIONAL_LIGHTS_VERTEX
  for (int i = 0; i < GetAdditionalLightsCount(); ++i) {
    Light light = GetAdditionalPerObjectLight(i, positionWS);
    sum += LightingLambert(impasto_Arriving(light), light.direction, normalWS);
  }
#endif
  return sum;
}

struct LightingData {
  float3 giColor, mainLightColor, additionalLightsColor, vertexLightingColor, emissionColor;
};
LightingData CreateLightingData(InputData input, SurfaceData surface) {
  LightingData sums = (LightingData)0;
  sums.giColor = input.bakedGI;
  sums.emissionColor = surface.emission;
  return sums;
}
float3 CalculateLightingColor(LightingData sums, float3 albedo) {
  return (sums.giColor + sums.mainLightColor + sums.additionalLightsColor + sums.vertexLightingColor) * albedo + sums.emissionColor;
}
float4 CalculateFinalColor(LightingData sums, float alpha) { return float4(CalculateLightingColor(sums, 1), alpha); }
float4 CalculateFinalColor(LightingData sums, float3 albedo, float alpha, float fog) {
  return float4(MixFog(CalculateLightingColor(sums, albedo), fog), alpha);
}

InputData impasto_InputData(float3 positionWS, float3 normalWS, float3 vertexLight, float4 pixel) {
  float3 normal = SafeNormalize(normalWS);
  InputData input = {positionWS, pixel, normal, GetWorldSpaceNormalizeViewDir(positionWS), TransformWorldToShadowCoord(positionWS),
                     InitializeInputDataFog(float4(positionWS, 1), 0), vertexLight, SampleSH(normal),
                     GetNormalizedScreenSpaceUV(pixel), 1, 1, 1, 1, k_identity3x3};
  return input;
}

// Adds to `sum` what `answer`, an expression of `light`, gives for each light at a pixel.
#ifdef _ADDITIONAL_LIGHTS
#define IMPASTO_PIXEL_LIGHTS GetAdditionalLightsCount()
#else
#define IMPASTO_PIXEL_LIGHTS 0
#endif
#define IMPASTO_ADD_LIGHTS(sum, input, answer)                            \
  Light light = GetMainLight(input.shadowCoord, input.positionWS, 1);     \
  sum += answer;                                                          \
  for (int i = 0; i < IMPASTO_PIXEL_LIGHTS; ++i) {                        \
    light = GetAdditionalLight(i, input.positionWS, 1);                   \
    sum += answer;                                                        \
  }

float4 UniversalFragmentPBR(InputData input, SurfaceData surface) {
  BRDFData brdf;
  InitializeBRDFData(surface, brdf);
  float3 sum = surface.emission + GlobalIllumination(brdf, input.bakedGI, surface.occlusion, input.normalWS, input.viewDirectionWS);
  IMPASTO_ADD_LIGHTS(sum, input, LightingPhysicallyBased(brdf, light, input.normalWS, input.viewDirectionWS))
#ifdef _ADDITIONAL_LIGHTS_VERTEX
  sum += input.vertexLighting * brdf.diffuse;
#endif
  return float4(sum, surface.alpha);
}
float4 UniversalFragmentPBR(InputData input, float3 albedo, float metallic, float3 specular, float smoothness,
                            float occlusion, float3 emission, float alpha) {
  SurfaceData surface = {albedo, specular, metallic, smoothness, 0, 0, 1, emission, occlusion, alpha, 0, 1};
  return UniversalFragmentPBR(input, surface);
}

float3 CalculateBlinnPhong(Light light, InputData input, SurfaceData surface) {
  float3 color = LightingLambert(impasto_Arriving(light), light.direction, input.normalWS) * AlphaPremultiply(surface.albedo, surface.alpha);
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
  color += LightingSpecular(impasto_Arriving(light), light.direction, input.normalWS, input.viewDirectionWS,
                            float4(surface.specular, 1), exp2(10 * surface.smoothness + 1));
#endif
  return color;
}
float4 UniversalFragmentBlinnPhong(InputData input, SurfaceData surface) {
  float3 sum = surface.emission + input.bakedGI * surface.albedo;
  IMPASTO_ADD_LIGHTS(sum, input, CalculateBlinnPhong(light, input, surface))
#ifdef _ADDITIONAL_LIGHTS_VERTEX
  sum += input.vertexLighting * surface.albedo;
#endif
  return float4(sum, surface.alpha);
}
float4 UniversalFragmentBlinnPhong(InputData input, float3 albedo, float4 specular, float smoothness, float3 emission,
                                   float alpha, float3 normalTS = 0) {
  SurfaceData surface = {albedo, specular.rgb, 0, smoothness, normalTS, emission, 1, alpha, 0, 1};
  return UniversalFragmentBlinnPhong(input, surface);
}

float4 UniversalFragmentBakedLit(InputData input, float3 albedo, float alpha, float3 normalTS) {
  return float4(MixFog(albedo * input.bakedGI, input.fogCoord), alpha);
}
float4 UniversalFragmentBakedLit(InputData input, SurfaceData surface) {
  return UniversalFragmentBakedLit(input, surface.albedo, surface.alpha, surface.normalTS);
}
