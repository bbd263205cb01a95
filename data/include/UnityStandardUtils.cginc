// The small helpers of Unity's Standard shader that other shaders borrow.
#pragma once
#include "UnityCG.cginc"

float3 UnpackScaleNormal(float4 texel, float scale) { return UnpackNormalWithScale(texel, scale); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
float LerpOneTo(float value, float amount) { return lerp(1, value, amount); }
float3 LerpWhiteTo(float3 color, float amount) { return lerp(1, color, amount); }
float DotClamped(float3 a, float3 b) { return saturate(dot(a, b)); }
