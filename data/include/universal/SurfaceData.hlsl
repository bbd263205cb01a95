// What a material says of a point of its surface.
#pragma once

struct SurfaceData {
  float3 albedo, specular;
  float metallic, smoothness;
  float3 normalTS, emission;
  float occlusion, alpha, clearCoatMask, clearCoatSmoothness;
};
