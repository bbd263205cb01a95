// Reflections from a cube map whose mipmaps are ever more blurred.
#pragma once
#include "UnityStandardBRDF.cginc"

struct Unity_GlossyEnvironmentData { float roughness; float3 reflUVW; };

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(float smoothness, float3 toViewer, float3 normal, float3 reflectance) {
  Unity_GlossyEnvironmentData ray = {1 - smoothness, reflect(-toViewer, normal)};
  return ray;
}

float perceptualRoughnessToMipmapLevel(float perceptual) { return perceptual * UNITY_SPECCUBE_LOD_STEPS; }
float mipmapLevelToPerceptualRoughness(float level) { return level / UNITY_SPECCUBE_LOD_STEPS; }

float3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(cube), float4 decoding, Unity_GlossyEnvironmentData ray) {
  float level = perceptualRoughnessToMipmapLevel(ray.roughness * (1.7 - 0.7 * ray.roughness));
  return DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(cube, ray.reflUVW, level), decoding);
}
