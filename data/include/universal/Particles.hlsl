// What particle shaders share: flipbooks, colour modes, fading and distortion.
#pragma once
#include "DeclareDepthTexture.hlsl"
#include "DeclareOpaqueTexture.hlsl"
#include "SurfaceInput.hlsl"

float4 GetParticleColor(float4 color) { return color; }
void GetParticleTexcoords(out float2 uv, out float3 nextAndBlend, float4 uvs, float blend) {
  uv = uvs.xy;
  nextAndBlend = float3(uvs.zw, blend);
}
void GetParticleTexcoords(out float2 uv, float2 given) { uv = given; }

float4 BlendTexture(TEXTURE2D_PARAM(map, state), float2 uv, float3 nextAndBlend) {
#ifdef _FLIPBOOKBLENDING_ON
  return lerp(map.Sample(state, uv), map.Sample(state, nextAndBlend.xy), nextAndBlend.z);
#else
  return map.Sample(state, uv);
#endif
}

float4 MixParticleColor(float4 color, float4 tint, float4 addSubDiff) {
#if defined(_COLOROVERLAY_ON)
  color.rgb = color.rgb < 0.5 ? 2 * color.rgb * tint.rgb : 1 - 2 * (1 - color.rgb) * (1 - tint.rgb);
#elif defined(_COLORCOLOR_ON)
  color.rgb = HsvToRgb(float3(RgbToHsv(tint.rgb).xy, RgbToHsv(color.rgb).z));
#elif defined(_COLORADDSUBDIFF_ON)
  color.rgb += tint.rgb * addSubDiff.x;
  color.rgb = lerp(color.rgb, abs(color.rgb), addSubDiff.y);
#else
  color.rgb *= tint.rgb;
#endif
  return float4(color.rgb, color.a * tint.a);
}

// Each fade begins at `start`, and grows by `rate` for each unit. `screen` is from ComputeScreenPos.
float impasto_EyeDepth(float stored) { return IsPerspectiveProjection() ? LinearEyeDepth(stored, _ZBufferParams) : LinearDepthToEyeDepth(stored); }
float CameraFade(float start, float rate, float4 screen) {
  return saturate((impasto_EyeDepth(screen.z / screen.w / 2 + 0.5) - start) * min(rate, 1e9));
}
float SoftParticles(float start, float rate, float4 screen) {
  float gap = impasto_EyeDepth(SampleSceneDepth(screen.xy / screen.w)) - impasto_EyeDepth(screen.z / screen.w / 2 + 0.5);
  return start > 0 || rate > 0 ? saturate((gap - start) * rate) : 1;
}
float3 Distortion(float4 color, float3 normal, float strength, float blend, float4 screen) {
  return lerp(SampleSceneColor(screen.xy / screen.w + normal.xy * strength * color.a), color.rgb, saturate(color.a - blend));
}
