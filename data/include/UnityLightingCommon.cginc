// The colour of the light that a forward pass draws.
#pragma once

float4 _LightColor0;
float4 _SpecColor;

struct UnityLight { float3 color; float3 dir; float ndotl; };
struct UnityIndirect { float3 diffuse; float3 specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };
struct UnityGIInput {
  UnityLight light;
  float3 worldPos, worldViewDir, ambient;
  float atten;
  float4 lightmapUV, probeHDR[2], boxMin[2], boxMax[2], probePosition[2];
};
