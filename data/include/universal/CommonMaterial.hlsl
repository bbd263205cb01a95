// Roughness, the terms of reflectance models, and the decoding of baked light.
#pragma once
#include "Color.hlsl"
#define UNITY_COMMON_MATERIAL_INCLUDED

#define DEFAULT_SPECULAR_VALUE 0.04
#define UNITY_SPECCUBE_LOD_STEPS 6

float PerceptualRoughnessToRoughness(float perceptual) { return Sq(perceptual); }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float RoughnessToPerceptualSmoothness(float roughness) { return 1 - sqrt(roughness); }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1 - smoothness); }
float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToPerceptualSmoothness(float perceptual) { return 1 - perceptual; }
float PerceptualRoughnessToMipmapLevel(float perceptual, uint steps = UNITY_SPECCUBE_LOD_STEPS) {
  return perceptual * (1.7 - 0.7 * perceptual) * steps;
}
float3 ComputeDiffuseColor(float3 base, float metallic) { return base * (1 - metallic); }
float3 ComputeFresnel0(float3 base, float metallic, float dielectric) { return lerp(dielectric, base, metallic); }

float3 BlendNormal(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
// Reoriented normal mapping (Barré-Brisebois and Hill, 2012).
float3 BlendNormalRNM(float3 base, float3 detail) {
  float3 lifted = base + float3(0, 0, 1), turned = detail * float3(-1, -1, 1);
  return lifted * dot(lifted, turned) / lifted.z - turned;
}

float F_Schlick(float facing, float grazing, float cosine) { return lerp(facing, grazing, pow(abs(1 - cosine), 5)); }
float3 F_Schlick(float3 facing, float grazing, float cosine) { return lerp(facing, grazing, pow(abs(1 - cosine), 5)); }
float F_Schlick(float facing, float cosine) { return F_Schlick(facing, 1.0, cosine); }
float3 F_Schlick(float3 facing, float cosine) { return F_Schlick(facing, 1.0, cosine); }
float D_GGXNoPI(float NdotH, float roughness) { return Sq(roughness / (Sq(NdotH) * (Sq(roughness) - 1) + 1)); }
float D_GGX(float NdotH, float roughness) { return D_GGXNoPI(NdotH, roughness) / PI; }
float V_SmithJointGGX(float NdotL, float NdotV, float roughness) {
  float2 masked = sqrt(lerp(Sq(float2(NdotV, NdotL)), 1, Sq(roughness)));
  return 0.5 / max(dot(float2(NdotL, NdotV), masked), FLT_MIN);
}
float DV_SmithJointGGX(float NdotH, float NdotL, float NdotV, float roughness) {
  return D_GGX(NdotH, roughness) * V_SmithJointGGX(NdotL, NdotV, roughness);
}
float IorToFresnel0(float inside, float outside = 1) { return Sq((inside - outside) / (inside + outside)); }
float3 Fresnel0ToIor(float3 facing) { return (1 + sqrt(facing)) / (1 - sqrt(facing)); }
float3 ConvertF0ForAirInterfaceToF0ForClearCoat15(float3 facing) { return Sq((1 - 5 * sqrt(facing)) / (5 - sqrt(facing))); }
#define ConvertF0ForClearCoat15 ConvertF0ForAirInterfaceToF0ForClearCoat15
#define CLEAR_COAT_IOR 1.5
#define CLEAR_COAT_IETA (1 / CLEAR_COAT_IOR)
#define CLEAR_COAT_F0 0.04
#define CLEAR_COAT_ROUGHNESS 0.01
#define CLEAR_COAT_PERCEPTUAL_ROUGHNESS 0.1
float ClampNdotV(float NdotV) { return max(NdotV, 1e-4); }
float DisneyDiffuseNoPI(float NdotV, float NdotL, float LdotV, float perceptual) {  // Burley, 2012.
  float grazing = 0.5 + perceptual * (1 + LdotV);
  return F_Schlick(1.0, grazing, NdotL) * F_Schlick(1.0, grazing, NdotV) / 1.03571;
}
float DisneyDiffuse(float NdotV, float NdotL, float LdotV, float perceptual) { return DisneyDiffuseNoPI(NdotV, NdotL, LdotV, perceptual) / PI; }
float3 ShiftTangent(float3 tangent, float3 normal, float shift) { return normalize(tangent + normal * shift); }
float Lambert() { return INV_PI; }

float3 SHEvalLinearL0L1(float3 n, float4 red, float4 green, float4 blue) {
  return mul(float3x4(red, green, blue), float4(n, 1));
}
float3 SHEvalLinearL2(float3 n, float4 red, float4 green, float4 blue, float4 last) {
  return mul(float3x4(red, green, blue), n.xyzz * n.yzzx) + last.rgb * (n.x * n.x - n.y * n.y);
}
float3 SampleSH9(float4 factors[7], float3 n) {
  float3 light = SHEvalLinearL0L1(n, factors[0], factors[1], factors[2]) +
                 SHEvalLinearL2(n, factors[3], factors[4], factors[5], factors[6]);
#ifdef UNITY_COLORSPACE_GAMMA
  light = LinearToSRGB(max(light, 0));
#endif
  return light;
}
float3 DecodeHDREnvironment(float4 texel, float4 how) {
  return texel.rgb * how.x * PositivePow(max(lerp(1, texel.a, how.w), 0), how.y);
}
