// Helpers for user-interface shaders.
#pragma once

// 1 inside the rectangle (left, bottom, right, top), else 0.
float UnityGet2DClipping(float2 place, float4 rectangle) {
  return all(place >= rectangle.xy) && all(place <= rectangle.zw) ? 1 : 0;
}
