// Shader Graph's noises and shapes. They often decide alpha, so each has the constants of Unity's.
#pragma once
#include "Common.hlsl"

// Two numbers from 0 to 1 for a point of the lattice, by whole-number arithmetic.
float2 sg_ExactHash(float2 corner) {
  int2 whole = round(corner);
  uint y = asuint(whole.y) ^ 1103515245u, x = (asuint(whole.x) + y) * y;
  x = (x ^ x >> 5) * 0x27d4eb2du;
  return (uint2(x, y ^ x << 3) >> 8) / 16777215.0;
}
float sg_SineHash(float2 seed) { return frac(sin(dot(seed, float2(12.9898, 78.233))) * 43758.5453); }
// From −1 to 1, by a permutation polynomial modulo 289.
float sg_PolynomialHash(float2 corner) {
  corner %= 289;
  float x = (34 * corner.x + 1) * corner.x % 289 + corner.y;
  return frac((34 * x + 1) * x % 289 / 41) * 2 - 1;
}

// `corners` are at (0, 0), (1, 0), (0, 1) and (1, 1).
float sg_Bilinear(float4 corners, float2 share) {
  float2 rows = lerp(corners.xz, corners.yw, share.x);
  return lerp(rows.x, rows.y, share.y);
}

float sg_ValueNoise(float2 place, bool legacy) {
  float4 values;
  [unroll] for (int i = 0; i < 4; ++i) {
    float2 corner = floor(place) + int2(i & 1, i >> 1);
    values[i] = legacy ? sg_SineHash(corner) : sg_ExactHash(corner).x;
  }
  return sg_Bilinear(values, Smoothstep01(frac(place)));
}
float sg_SimpleNoise(float2 place, bool legacy) {
  return sg_ValueNoise(place, legacy) / 8 + sg_ValueNoise(place / 2, legacy) / 4 + sg_ValueNoise(place / 4, legacy) / 2;
}

float sg_GradientNoise(float2 place, bool legacy) {
  float4 values;
  [unroll] for (int i = 0; i < 4; ++i) {
    float2 offset = int2(i & 1, i >> 1), corner = floor(place) + offset;
    float x = legacy ? sg_PolynomialHash(corner) : sg_ExactHash(corner).x;
    values[i] = dot(normalize(float2(x - floor(x + 0.5), abs(x) - 0.5)), frac(place) - offset);
  }
  return sg_Bilinear(values, Smootherstep01(frac(place))) + 0.5;
}

// The distance to the nearest cell's point, and a number for that cell.
float2 sg_Voronoi(float2 place, float turn, bool legacy) {
  float2 nearest = {8, 0};
  for (int i = 0; i < 9; ++i) {
    float2 offset = int2(i % 3, i / 3) - 1, cell = floor(place) + offset;
    float2 random = legacy ? frac(sin(cell.x * float2(15.27, 47.63) + cell.y * float2(99.41, 89.98))) : sg_ExactHash(cell);
    float2 site = float2(sin(random.y * turn), cos(random.x * turn)) / 2 + 0.5;
    float reach = distance(offset + site, frac(place));
    if (reach < nearest.x) nearest = float2(reach, site.x);
  }
  return nearest;
}

// Bayer's matrix of 4×4, in seventeenths.
float sg_DitherThreshold(float2 pixel) {
  uint2 low = uint2(pixel) & 1, high = uint2(pixel) >> 1 & 1;
  return (1 + 8 * (low.x ^ low.y) + 4 * low.x + 2 * (high.x ^ high.y) + high.x) / 17.0;
}

// 1 where `reach` is under 1, with an edge of one pixel.
float sg_Inside(float reach) { return saturate((1 - reach) / max(fwidth(reach), 1e-9)); }
float sg_Rectangle(float2 uv, float2 size) {
  float2 beyond = abs(uv * 2 - 1) - size, inside = saturate(1 - beyond / max(fwidth(beyond), 1e-9));
  return min(inside.x, inside.y);
}
float sg_RoundedRectangle(float2 uv, float2 size, float radius) {
  radius = max(Min3(abs(2 * radius), abs(size.x), abs(size.y)), 1e-5);
  return sg_Inside(length(max(abs(uv * 2 - 1) - size + radius, 0)) / radius);
}
float sg_PolygonReach(float2 uv, float2 size, float sides) {
  float2 place = (uv * 2 - 1) * float2(1, -1) / (size * cos(PI / sides));
  float angle = atan2(place.x, place.y), sector = TWO_PI / sides;
  return length(place) * cos(floor(angle / sector + 0.5) * sector - angle);
}

// Each corner is cut off by an arc, which takes the share `roundness` of the half side's angle.
float sg_RoundedPolygonReach(float2 uv, float2 size, float sides, float roundness) {
  float wedge = PI / sides, arc = clamp(roundness, 1e-6, 1) * wedge, straight = wedge - arc;
  float2 place = (uv * 2 - 1) / (size == 0 ? 1e-6 : size) / cos(wedge);
  float angle = abs(fmod(atan2(place.y, place.x) + 2.5 * PI + wedge, 2 * wedge) - wedge);  // From a side's middle.
  float centre = tan(straight) / sin(wedge), radius = 1 - centre * cos(wedge);
  float edge = sqrt(Sq(centre) + Sq(radius) + 2 * centre * radius * cos(wedge * (wedge - angle) / arc));
  return length(place) * (angle > straight ? 1 / edge : cos(angle));
}

// The share of the second colour. The squares fade to grey where they are smaller than a pixel.
float sg_Checker(float2 uv, float2 frequency) {
  uv = (uv + 0.5) * frequency;
  float2 step = sqrt(Sq(ddx(uv)) + Sq(ddy(uv)));
  float2 sides = clamp((4 * abs(frac(uv + 0.25) - 0.5) - 1) * 0.35 / step, -1, 1);
  return saturate(0.5 + sides.x * sides.y * SafeSqrt(min(1.1 - max(step.x, step.y), 1)) / 2);
}
