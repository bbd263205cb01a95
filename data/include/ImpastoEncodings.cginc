// The part of UnityCG.cginc that encodes and decodes colours, normals and depths.
#pragma once

#ifdef UNITY_COLORSPACE_GAMMA
bool IsGammaSpace() { return true; }
#define unity_ColorSpaceGrey float4(0.5, 0.5, 0.5, 0.5)
#define unity_ColorSpaceDouble float4(2, 2, 2, 2)
#define unity_ColorSpaceDielectricSpec float4(0.2209, 0.2209, 0.2209, 0.7791)
#define unity_ColorSpaceLuminance float4(0.22, 0.707, 0.071, 0)
#else
bool IsGammaSpace() { return false; }
#define unity_ColorSpaceGrey float4(0.21404, 0.21404, 0.21404, 0.5)
#define unity_ColorSpaceDouble float4(4.5948, 4.5948, 4.5948, 2)
#define unity_ColorSpaceDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
#define unity_ColorSpaceLuminance float4(0.0397, 0.458, 0.0061, 1)
#endif

float Luminance(float3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
float LinearRgbToLuminance(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }

float3 impasto_DecodeSrgb(float3 c) { return c <= 0.04045 ? c / 12.92 : pow((max(c, 0) + 0.055) / 1.055, 2.4); }
float3 impasto_EncodeSrgb(float3 c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(max(c, 0), 1 / 2.4) - 0.055; }

// Above 1, Unity leaves the sRGB curve for a power of 2.2.
float GammaToLinearSpaceExact(float c) { return c < 1 ? impasto_DecodeSrgb(c.xxx).x : pow(max(c, 1), 2.2); }
float LinearToGammaSpaceExact(float c) { return c < 1 ? impasto_EncodeSrgb(max(c, 0).xxx).x : pow(max(c, 1), 1 / 2.2); }

// Unity's quick forms are a cubic that fits the curve from 0 to 1, and the curve without its straight foot.
float3 GammaToLinearSpace(float3 c) { return 0.305306 * c * c * c + 0.682171 * c * c + 0.012523 * c; }
float3 LinearToGammaSpace(float3 c) { return max(1.055 * pow(max(c, 0), 1 / 2.4) - 0.055, 0); }

// HDR textures are stored as floats, so only the scale applies.
float3 DecodeHDR(float4 texel, float4 instructions) { return texel.rgb * instructions.x; }

// x may be in red or, as in a compressed map, in alpha; the other is then 1.
float3 UnpackNormalWithScale(float4 texel, float scale) {
  float2 across = (float2(texel.r * texel.a, texel.g) * 2 - 1) * scale;
  return float3(across, sqrt(saturate(1 - dot(across, across))));
}
float3 UnpackNormal(float4 texel) { return UnpackNormalWithScale(texel, 1); }
#define UnpackNormalmapRGorAG UnpackNormal
float3 UnpackNormalDXT5nm(float4 texel) { return UnpackNormal(float4(1, texel.gba)); }

// A number in [0, 1) as digits in base 255.
float4 EncodeFloatRGBA(float value) {
  float4 rest = frac(value * float4(1, 255, 255 * 255, 255 * 255 * 255));
  return rest - float4(rest.yzw, 0) / 255;
}
float DecodeFloatRGBA(float4 digits) { return digits.x + (digits.y + (digits.z + digits.w / 255) / 255) / 255; }
float2 EncodeFloatRG(float value) {
  float2 rest = frac(value * float2(1, 255));
  return float2(rest.x - rest.y / 255, rest.y);
}
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }

// A stereographic projection, which fits normals that face a little away from the camera too.
#define IMPASTO_STEREO_REACH 1.7777
float2 EncodeViewNormalStereo(float3 normal) { return normal.xy / (normal.z + 1) / IMPASTO_STEREO_REACH / 2 + 0.5; }
float3 DecodeViewNormalStereo(float4 texel) {
  float2 projected = (texel.xy * 2 - 1) * IMPASTO_STEREO_REACH;
  float squared = dot(projected, projected);
  return float3(2 * projected, 1 - squared) / (1 + squared);
}
float4 EncodeDepthNormal(float depth, float3 normal) { return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth)); }
void DecodeDepthNormal(float4 texel, out float depth, out float3 normal) {
  normal = DecodeViewNormalStereo(texel);
  depth = DecodeFloatRG(texel.zw);
}

// A colour of up to `range` as eight-bit channels: alpha is their common multiplier.
float4 UnityEncodeRGBM(float3 color, float range) {
  color /= range;
  float multiplier = ceil(max(max(color.r, color.g), max(color.b, 0.02)) * 255) / 255;
  return float4(color / multiplier, multiplier);
}

// As on desktop platforms, a lightmap is RGBM with a range of 5 in gamma space.
#define LIGHTMAP_RGBM_SCALE 5.0
#define EMISSIVE_RGBM_SCALE 97.0
#define unity_Lightmap_HDR (IsGammaSpace() ? float4(5, 1, 0, 0) : float4(34.493242, 2.2, 0, 0))
float3 DecodeLightmapRGBM(float4 texel, float4 instructions) { return texel.rgb * instructions.x * pow(texel.a, instructions.y); }
float3 DecodeLightmapDoubleLDR(float4 texel, float4 instructions) { return texel.rgb * instructions.x; }
float3 DecodeLightmap(float4 texel, float4 instructions) { return DecodeLightmapRGBM(texel, instructions); }
float3 DecodeLightmap(float4 texel) { return DecodeLightmap(texel, unity_Lightmap_HDR); }
float3 DecodeRealtimeLightmap(float4 texel) { return texel.rgb; }

// The texel holds the light's main direction, and in alpha what a flat surface gets of it.
float3 DecodeDirectionalLightmap(float3 color, float4 texel, float3 normal) {
  return color * (dot(normal, texel.xyz - 0.5) + 0.5) / max(texel.w, 1e-4);
}

float UnpackHeightmap(float4 texel) { return texel.r; }
float4 PackHeightmap(float height) { return height; }

float4 UnityEncodeCubeShadowDepth(float depth) { return depth; }
float UnityDecodeCubeShadowDepth(float4 texel) { return texel.r; }
