// The light that reaches a surface. There are no lightmaps or probes, so indirect light is the harmonics.
#pragma once
#include "UnityImageBasedLighting.cginc"
#include "UnityShadowLibrary.cginc"

#ifdef LIGHTPROBE_SH
#define UNITY_SHOULD_SAMPLE_SH 1
#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT
#else
#define UNITY_SHOULD_SAMPLE_SH 0
#endif

void ResetUnityLight(out UnityLight light) { light = (UnityLight)0; }
void ResetUnityGI(out UnityGI gi) { gi = (UnityGI)0; }

UnityGI UnityGI_Base(UnityGIInput data, float occlusion, float3 normal) {
  UnityGI gi = (UnityGI)0;
  gi.light = data.light;
  gi.light.color *= data.atten;
  gi.indirect.diffuse = data.ambient * occlusion;
#ifdef LIGHTPROBE_SH
  gi.indirect.diffuse += impasto_Ambient(normal) * occlusion;
#endif
  return gi;
}

// The surroundings are taken to be brighter above than below, so that metal has a shape.
float impasto_Surroundings(float3 ray) { return 1.5 + ray.y; }

float3 UnityGI_IndirectSpecular(UnityGIInput data, float occlusion, Unity_GlossyEnvironmentData ray) {
  return unity_AmbientSky.rgb * impasto_Surroundings(ray.reflUVW) * occlusion;
}
float3 UnityGI_IndirectSpecular(UnityGIInput data, float occlusion, float3 normal, Unity_GlossyEnvironmentData ray) {
  return UnityGI_IndirectSpecular(data, occlusion, ray);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal) {
  return UnityGI_Base(data, occlusion, normal);
}
UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal, Unity_GlossyEnvironmentData ray) {
  UnityGI gi = UnityGI_Base(data, occlusion, normal);
  gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, ray);
  return gi;
}
UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float smoothness, float3 normal) {
  return UnityGlobalIllumination(data, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, data.worldViewDir, normal, 0));
}
