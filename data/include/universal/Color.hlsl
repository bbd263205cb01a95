// Conversions between colour spaces.
#pragma once
#include "Common.hlsl"
#define UNITY_COLOR_INCLUDED

#define IMPASTO_CURVE(name, formula)                          \
  float3 name(float3 c) { return formula; }                   \
  float name(float c) { return name(c.xxx).x; }               \
  float2 name(float2 c) { return name(c.xyy).xy; }            \
  float4 name(float4 c) { return float4(name(c.rgb), c.a); }
IMPASTO_CURVE(SRGBToLinear, c <= 0.04045 ? c / 12.92 : pow(abs(c + 0.055) / 1.055, 2.4))
IMPASTO_CURVE(LinearToSRGB, c <= 0.0031308 ? c * 12.92 : 1.055 * pow(abs(c), 1 / 2.4) - 0.055)
IMPASTO_CURVE(Gamma20ToLinear, c * c)
IMPASTO_CURVE(LinearToGamma20, sqrt(c))
IMPASTO_CURVE(Gamma22ToLinear, pow(abs(c), 2.2))
IMPASTO_CURVE(LinearToGamma22, pow(abs(c), 1 / 2.2))
#define FastSRGBToLinear SRGBToLinear
#define FastLinearToSRGB LinearToSRGB

float Luminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.0721750)); }
float Luminance(float4 color) { return Luminance(color.rgb); }

// Hue, saturation and value, each from 0 to 1.
float3 RgbToHsv(float3 c) {
  float high = Max3(c.r, c.g, c.b), chroma = high - Min3(c.r, c.g, c.b);
  float3 sixths = (c.gbr - c.brg) / (chroma + 1e-10) + float3(0, 2, 4);
  float hue = (c.r == high ? sixths.x : c.g == high ? sixths.y : sixths.z) / 6;
  return float3(hue < 0 ? hue + 1 : hue, chroma / (high + 1e-10), high);
}
float3 HsvToRgb(float3 c) {
  float3 pure = saturate(abs(frac(c.x + float3(3, 2, 1) / 3) * 6 - 3) - 1);
  return c.z * lerp(1, pure, c.y);
}
float RotateHue(float hue, float low, float high) { return hue < low ? hue + high : hue > high ? hue - high : hue; }
