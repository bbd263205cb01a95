// Types, texture macros, mathematics and packing, as the core package has them on a desktop GPU.
#pragma once
#define UNITY_COMMON_INCLUDED
#define UNITY_PACKING_INCLUDED

#define SHADER_LIBRARY_VERSION_MAJOR 14
#define SHADER_LIBRARY_VERSION_MINOR 0
#define VERSION_GREATER_EQUAL(major, minor) (14 > major || (14 == major && 0 >= minor))
#define VERSION_LOWER(major, minor) (!VERSION_GREATER_EQUAL(major, minor))
#define VERSION_EQUAL(major, minor) (14 == major && 0 == minor)

#define real float
#define real2 float2
#define real3 float3
#define real4 float4
#define real2x2 float2x2
#define real2x3 float2x3
#define real2x4 float2x4
#define real3x2 float3x2
#define real3x3 float3x3
#define real3x4 float3x4
#define real4x3 float4x3
#define real4x4 float4x4
#define REAL_IS_HALF 0

#define PI 3.14159265358979324
#define TWO_PI (2 * PI)
#define FOUR_PI (4 * PI)
#define HALF_PI (PI / 2)
#define PI_DIV_FOUR (PI / 4)
#define INV_PI (1 / PI)
#define INV_TWO_PI (1 / TWO_PI)
#define INV_FOUR_PI (1 / FOUR_PI)
#define INV_HALF_PI (2 / PI)
#define INV_SQRT2 0.70710678118654752
#define LOG2_E 1.44269504088896341
#define FLT_INF asfloat(0x7F800000)
#define FLT_EPS 5.960464478e-8
#define FLT_MIN 1.175494351e-38
#define FLT_MAX 3.402823466e+38
#define HALF_EPS 4.8828125e-4
#define HALF_MIN 6.103515625e-5
#define HALF_MIN_SQRT 0.0078125
#define HALF_MAX 65504.0
#define REAL_EPS FLT_EPS
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#define UINT_MAX 0xFFFFFFFFu
#define INT_MAX 0x7FFFFFFF

#define UNITY_RAW_FAR_CLIP_VALUE (1.0)
#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_UNROLL [unroll]
#define UNITY_UNROLLX(count) [unroll(count)]
#define UNITY_LOOP [loop]
#define VERTEXID_SEMANTIC SV_VertexID
#define INSTANCEID_SEMANTIC SV_InstanceID
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define FRONT_FACE_TYPE bool
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define ZERO_INITIALIZE(type, name) name = (type)0;
#define ZERO_INITIALIZE_ARRAY(type, name, count) { for (int each = 0; each < count; ++each) name[each] = (type)0; }
#define MERGE_NAME(first, second) first##second
#define TRANSFORM_TEX(uv, name) ((uv.xy) * name##_ST.xy + name##_ST.zw)
#define GET_TEXELSIZE_NAME(name) (name##_TexelSize)

#define SAMPLER(name) SamplerState name
#define SAMPLER_CMP(name) SamplerComparisonState name
#define ASSIGN_SAMPLER(name, value) name = value
#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define TEXTURE3D(name) Texture3D name
#define TEXTURECUBE(name) TextureCube name
#define TEXTURE2D_FLOAT TEXTURE2D
#define TEXTURE2D_HALF TEXTURE2D
#define TEXTURE2D_ARRAY_FLOAT TEXTURE2D_ARRAY
#define TEXTURE2D_ARRAY_HALF TEXTURE2D_ARRAY
#define TEXTURE3D_FLOAT TEXTURE3D
#define TEXTURE3D_HALF TEXTURE3D
#define TEXTURECUBE_FLOAT TEXTURECUBE
#define TEXTURECUBE_HALF TEXTURECUBE
#define TEXTURE2D_SHADOW TEXTURE2D
#define TYPED_TEXTURE2D(type, name) Texture2D<type> name

// A texture and its sampler, as parameters and as arguments.
#define TEXTURE2D_PARAM(name, state) TEXTURE2D(name), SAMPLER(state)
#define TEXTURE2D_ARGS(name, state) name, state
#define TEXTURE2D_ARRAY_PARAM(name, state) TEXTURE2D_ARRAY(name), SAMPLER(state)
#define TEXTURE2D_ARRAY_ARGS(name, state) name, state
#define TEXTURE3D_PARAM(name, state) TEXTURE3D(name), SAMPLER(state)
#define TEXTURE3D_ARGS(name, state) name, state
#define TEXTURECUBE_PARAM(name, state) TEXTURECUBE(name), SAMPLER(state)
#define TEXTURECUBE_ARGS(name, state) name, state
#define TEXTURE2D_SHADOW_PARAM(name, state) TEXTURE2D(name), SAMPLER_CMP(state)
#define TEXTURE2D_SHADOW_ARGS TEXTURE2D_ARGS

#define SAMPLE_TEXTURE2D(name, state, place) name.Sample(state, place)
#define SAMPLE_TEXTURE2D_LOD(name, state, place, level) name.SampleLevel(state, place, level)
#define SAMPLE_TEXTURE2D_BIAS(name, state, place, bias) name.SampleBias(state, place, bias)
#define SAMPLE_TEXTURE2D_GRAD(name, state, place, byX, byY) name.SampleGrad(state, place, byX, byY)
#define PLATFORM_SAMPLE_TEXTURE2D SAMPLE_TEXTURE2D
#define PLATFORM_SAMPLE_TEXTURE2D_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURE3D SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE3D_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURECUBE SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURECUBE_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURECUBE_BIAS SAMPLE_TEXTURE2D_BIAS
#define SAMPLE_TEXTURE2D_ARRAY(name, state, place, layer) name.Sample(state, float3((place).xy, layer))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(name, state, place, layer, level) name.SampleLevel(state, float3((place).xy, layer), level)
#define SAMPLE_TEXTURE2D_ARRAY_BIAS(name, state, place, layer, bias) name.SampleBias(state, float3((place).xy, layer), bias)
#define SAMPLE_TEXTURE2D_ARRAY_GRAD(name, state, place, layer, byX, byY) name.SampleGrad(state, float3((place).xy, layer), byX, byY)
#define SAMPLE_TEXTURE2D_SHADOW(name, state, place) name.SampleCmpLevelZero(state, (place).xy, (place).z)
#define SAMPLE_DEPTH_TEXTURE(name, state, place) name.Sample(state, place).r
#define SAMPLE_DEPTH_TEXTURE_LOD(name, state, place, level) name.SampleLevel(state, place, level).r
#define LOAD_TEXTURE2D(name, texel) name.Load(int3((texel).xy, 0))
#define LOAD_TEXTURE2D_LOD(name, texel, level) name.Load(int3((texel).xy, level))
#define LOAD_TEXTURE2D_ARRAY(name, texel, layer) name.Load(int4((texel).xy, layer, 0))
#define LOAD_TEXTURE3D(name, texel) name.Load(int4(texel, 0))
#define GATHER_TEXTURE2D(name, state, place) name.Gather(state, place)
#define GATHER_RED_TEXTURE2D(name, state, place) name.GatherRed(state, place)
#define GATHER_GREEN_TEXTURE2D(name, state, place) name.GatherGreen(state, place)
#define GATHER_BLUE_TEXTURE2D(name, state, place) name.GatherBlue(state, place)
#define GATHER_ALPHA_TEXTURE2D(name, state, place) name.GatherAlpha(state, place)
#define CALCULATE_TEXTURE2D_LOD(name, state, place) name.CalculateLevelOfDetail(state, place)

SamplerState sampler_PointClamp, sampler_LinearClamp, sampler_TrilinearClamp;
SamplerState sampler_PointRepeat, sampler_LinearRepeat, sampler_TrilinearRepeat;

#define IMPASTO_BY_COMPONENT(T)                                                              \
  T Sq(T x) { return x * x; }                                                                \
  T Min3(T a, T b, T c) { return min(a, min(b, c)); }                                        \
  T Max3(T a, T b, T c) { return max(a, max(b, c)); }                                        \
  T Avg3(T a, T b, T c) { return (a + b + c) / 3; }                                          \
  T PositivePow(T base, T power) { return pow(abs(base), power); }                           \
  T SafePositivePow(T base, T power) { return pow(max(abs(base), FLT_EPS), power); }         \
  T RangeRemap(T low, T high, T x) { return saturate((x - low) / (high - low)); }            \
  T Smoothstep01(T x) { return x * x * (3 - 2 * x); }                                        \
  T Smootherstep01(T x) { return x * x * x * (10 + x * (6 * x - 15)); }                      \
  void Swap(inout T a, inout T b) { T held = a; a = b; b = held; }
IMPASTO_BY_COMPONENT(float)
IMPASTO_BY_COMPONENT(float2)
IMPASTO_BY_COMPONENT(float3)
IMPASTO_BY_COMPONENT(float4)

float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float Pow4(float x) { return Sq(Sq(x)); }
float Length2(float3 v) { return dot(v, v); }
float SafeSqrt(float x) { return sqrt(max(x, 0)); }
float SafeDiv(float above, float below) { return above != below ? above / below : 1; }
float SinFromCos(float cosine) { return sqrt(saturate(1 - cosine * cosine)); }
float FastSign(float x) { return x < 0 ? -1 : 1; }
float CopySign(float size, float from) { return abs(size) * FastSign(from); }
float FastACos(float x) { return acos(x); }
float FastASin(float x) { return asin(x); }
float FastATan(float x) { return atan(x); }
float FastAtan2(float y, float x) { return atan2(y, x); }
float Smootherstep(float low, float high, float x) { return Smootherstep01(RangeRemap(low, high, x)); }
float Remap01(float x, float rate, float start) { return saturate(x * rate - start); }
float Remap10(float x, float rate, float end) { return saturate(end - x * rate); }
float Remap(float from0, float from1, float to0, float to1, float x) { return lerp(to0, to1, (x - from0) / (from1 - from0)); }
float LerpWhiteTo(float x, float share) { return lerp(1, x, share); }
float3 LerpWhiteTo(float3 x, float share) { return lerp(1, x, share); }
float3 SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), FLT_MIN)); }
float3 Orthonormalize(float3 tangent, float3 normal) { return normalize(tangent - normal * dot(tangent, normal)); }
bool IsNaN(float x) { return (asuint(x) & 0x7FFFFFFF) > 0x7F800000; }
bool IsInf(float x) { return (asuint(x) & 0x7FFFFFFF) == 0x7F800000; }
bool HasFlag(uint bits, uint flag) { return (bits & flag) != 0; }
float InterleavedGradientNoise(float2 pixel, int frame) {  // Jimenez, 2014.
  return frac(52.9829189 * frac(dot(pixel + frame * float2(2.083, 4.867), float2(0.06711056, 0.00583715))));
}

// Depth. `params` is `_ZBufferParams`.
float Linear01Depth(float stored, float4 params) { return 1 / (params.x * stored + params.y); }
float LinearEyeDepth(float stored, float4 params) { return 1 / (params.z * stored + params.w); }
float LinearEyeDepth(float3 positionWS, float4x4 toView) { return abs(mul(toView, float4(positionWS, 1)).z); }

static const float4x4 k_identity4x4 = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
static const float3x3 k_identity3x3 = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
float4 ComputeClipSpacePosition(float2 uv, float depth) { return float4(uv * 2 - 1, depth, 1); }
float4 ComputeClipSpacePosition(float3 place, float4x4 toClip = k_identity4x4) { return mul(toClip, float4(place, 1)); }
float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 place, float4x4 toClip = k_identity4x4) {
  float4 inClip = ComputeClipSpacePosition(place, toClip);
  return inClip.xyz / inClip.w * float3(0.5, 0.5, 1) + float3(0.5, 0.5, 0);
}
float2 ComputeNormalizedDeviceCoordinates(float3 place, float4x4 toClip = k_identity4x4) {
  return ComputeNormalizedDeviceCoordinatesWithZ(place, toClip).xy;
}
float3 ComputeWorldSpacePosition(float4 positionCS, float4x4 fromClip) {
  float4 place = mul(fromClip, positionCS);
  return place.xyz / place.w;
}
float3 ComputeWorldSpacePosition(float2 uv, float depth, float4x4 fromClip) {
  return ComputeWorldSpacePosition(ComputeClipSpacePosition(uv, depth), fromClip);
}
float3 ComputeViewSpacePosition(float2 uv, float depth, float4x4 fromClip) {
  return ComputeWorldSpacePosition(uv, depth, fromClip) * float3(1, 1, -1);
}

// One triangle, or one quad, that covers the screen.
float2 GetFullScreenTriangleTexCoord(uint corner) { return float2(corner == 1, corner == 2) * 2; }
float4 GetFullScreenTriangleVertexPosition(uint corner, float z = UNITY_NEAR_CLIP_VALUE) {
  return float4(GetFullScreenTriangleTexCoord(corner) * 2 - 1, z, 1);
}
float2 GetQuadTexCoord(uint corner) { return float2(corner >= 2, corner == 1 || corner == 2); }
float4 GetQuadVertexPosition(uint corner, float z = UNITY_NEAR_CLIP_VALUE) {
  return float4(corner >= 2, corner == 0 || corner == 3, z, 1);
}

// Normal maps. X is in red or in alpha, and the other of the two is 1.
float3 UnpackNormalAG(float4 texel, float scale = 1) {
  float2 slope = texel.ag * 2 - 1;
  return float3(slope * scale, max(sqrt(1 - saturate(dot(slope, slope))), 1e-16));
}
float3 UnpackNormalScale(float4 texel, float scale) { return UnpackNormalAG(float4(texel.rgb, texel.r * texel.a), scale); }
float3 UnpackNormalmapRGorAG(float4 texel, float scale = 1) { return UnpackNormalScale(texel, scale); }
#define UnpackNormalMapRGorAG UnpackNormalmapRGorAG
float3 UnpackNormal(float4 texel) { return UnpackNormalScale(texel, 1); }
float3 UnpackNormalRGBNoScale(float4 texel) { return texel.rgb * 2 - 1; }
float3 UnpackNormalRGB(float4 texel, float scale = 1) { return (texel.rgb * 2 - 1) * float3(scale, scale, 1); }
float3 PackNormalMaxComponent(float3 n) { return n / Max3(abs(n.x), abs(n.y), abs(n.z)) / 2 + 0.5; }

// A direction as a point of an octahedron that is unfolded to a square, from −1 to 1.
float2 PackNormalOctQuadEncode(float3 n) {
  n /= max(dot(abs(n), 1), 1e-6);
  return n.xy + (n.xy >= 0 ? 1 : -1) * saturate(-n.z);
}
float3 UnpackNormalOctQuadEncode(float2 place) {
  float z = 1 - dot(abs(place), 1);
  return normalize(float3(place - (place >= 0 ? 1 : -1) * max(-z, 0), z));
}
float2 PackNormalOctRectEncode(float3 n) {
  float3 p = n / dot(abs(n), 1);
  return float2(CopySign(saturate((1 - p.x + p.y) / 2), p.z), p.x + p.y);
}
float3 UnpackNormalOctRectEncode(float2 place) {
  float x = 0.5 + place.y / 2 - abs(place.x), y = place.y - x;
  return normalize(float3(x, y, CopySign(max(1 - abs(x) - abs(y), FLT_EPS), place.x)));
}
float3 PackFloat2To888(float2 pair) {
  uint2 bits = uint2(pair * 4095.5);
  return float3(bits & 255, (bits.x >> 8) + (bits.y >> 8) * 16) / 255;
}
float2 Unpack888ToFloat2(float3 texel) {
  uint3 bytes = uint3(texel * 255.5);
  return (bytes.xy + uint2(bytes.z & 15, bytes.z >> 4) * 256) / 4095.0;
}
