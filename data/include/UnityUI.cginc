// Helpers for user-interface shaders.
#pragma once

// 1 inside the rectangle (left, bottom, right, top), else 0.
float UnityGet2DClipping(float2 place, float4 rectangle) {
  return all(place >= rectangle.xy) && all(place <= rectangle.zw) ? 1 : 0;
}

float3 UIGammaToLinear(float3 c) { return c <= 0.04045 ? c / 12.92 : pow((max(c, 0) + 0.055) / 1.055, 2.4); }

// For textures whose alpha is kept in the red of a second one.
float4 UnityGetUIDiffuseColor(float2 uv, sampler2D picture, sampler2D alpha, float4 added) {
  return float4(tex2D(picture, uv).rgb, tex2D(alpha, uv).r) + added;
}
