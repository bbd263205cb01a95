// The terms of the metallic-roughness model, which only approximates Unity's Standard.
#pragma once
#include "UnityCG.cginc"

// GGX's distribution, with the visibility and Fresnel terms folded into one of Kelemen's form.
float impasto_Highlight(float3 normal, float3 toLight, float3 halfway, float roughness) {
  float width = max(roughness * roughness, 0.01);
  float along = saturate(dot(normal, halfway));
  float spread = width / (along * along * (width * width - 1) + 1);
  float grazing = max(dot(toLight, halfway), 0.32);
  float strength = spread * spread / (grazing * grazing * (4 * width + 2));
  return IsGammaSpace() ? sqrt(strength) : strength;
}

// The share of its surroundings that a surface mirrors, which grows towards its outline.
float3 impasto_Mirroring(float3 reflectance, float3 normal, float3 toViewer, float roughness) {
  return lerp(reflectance, 1, pow(1 - saturate(dot(normal, toViewer)), 4) * (1 - roughness));
}
