// The terms of physically based reflection under Unity's names, each from its published formula.
// An `alpha` is the square of a perceptual roughness. `nl`, `nv`, `nh` and `lh` are cosines between
// the normal, the light, the view and the vector halfway between those two.
#pragma once
#include "UnityStandardUtils.cginc"
#include "UnityLightingCommon.cginc"
#include "ImpastoReflectance.cginc"

float PerceptualRoughnessToRoughness(float perceptual) { return perceptual * perceptual; }
float RoughnessToPerceptualRoughness(float alpha) { return sqrt(alpha); }
float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float SmoothnessToRoughness(float smoothness) { return PerceptualRoughnessToRoughness(1 - smoothness); }
float PerceptualRoughnessToSpecPower(float perceptual) { return max(2 / max(pow(perceptual, 4), 1e-4) - 2, 1e-4); }

#define IMPASTO_POWERS(type) type Pow4(type x) { return pow(x, 4); } type Pow5(type x) { return pow(x, 5); }
IMPASTO_POWERS(float) IMPASTO_POWERS(float2) IMPASTO_POWERS(float3) IMPASTO_POWERS(float4)

// Schlick's approximation.
float3 FresnelLerp(float3 facing, float3 grazing, float cosine) { return lerp(facing, grazing, Pow5(1 - cosine)); }
float3 FresnelLerpFast(float3 facing, float3 grazing, float cosine) { return lerp(facing, grazing, Pow4(1 - cosine)); }
float3 FresnelTerm(float3 facing, float cosine) { return FresnelLerp(facing, 1, cosine); }

// Burley's, without the division by pi.
float DisneyDiffuse(float nv, float nl, float lh, float perceptual) {
  float2 scatter = lerp(1, 0.5 + 2 * perceptual * lh * lh, Pow5(1 - float2(nl, nv)));
  return scatter.x * scatter.y;
}

float SmithVisibilityTerm(float nl, float nv, float k) { return 1 / (lerp(k, 1, nl) * lerp(k, 1, nv) + 1e-5); }
float SmithBeckmannVisibilityTerm(float nl, float nv, float alpha) {
  return SmithVisibilityTerm(nl, nv, alpha * sqrt(2 / UNITY_PI)) / 4;
}
float SmithJointGGXVisibilityTerm(float nl, float nv, float alpha) { return 0.5 / (lerp(2 * nl * nv, nl + nv, alpha) + 1e-5); }

float GGXTerm(float nh, float alpha) {
  float spread = lerp(1, alpha * alpha, nh * nh);
  return alpha * alpha / UNITY_PI / (spread * spread + 1e-7);
}
float NDFBlinnPhongNormalizedTerm(float nh, float power) { return pow(nh, power) * (power + 2) / UNITY_TWO_PI; }

// The whole model, which only approximates Unity's three.
float4 impasto_Brdf(float3 diffuse, float3 reflectance, float matte, float smoothness, float3 normal, float3 toViewer,
                    UnityLight light, UnityIndirect indirect) {
  float3 shine = reflectance * impasto_Highlight(normal, light.dir, Unity_SafeNormalize(light.dir + toViewer), 1 - smoothness);
  return float4((diffuse + shine) * light.color * saturate(dot(normal, light.dir)) + diffuse * indirect.diffuse +
                impasto_Mirroring(reflectance, normal, toViewer, 1 - smoothness) * indirect.specular, 1);
}
#define BRDF1_Unity_PBS impasto_Brdf
#define BRDF2_Unity_PBS impasto_Brdf
#define BRDF3_Unity_PBS impasto_Brdf
