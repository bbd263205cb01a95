// Helpers for user-interface shaders.
#pragma once

// 1 inside the rectangle (left, bottom, right, top), else 0.
float UnityGet2DClipping(float2 place, float4 rectangle) {
  return all(place >= rectangle.xy) && all(place <= rectangle.zw) ? 1 : 0;
}

float3 UIGammaToLinear(float3 c) { return c <= 0.04045 ? c / 12.92 : pow((max(c, 0) + 0.055) / 1.055, 2.4); }
