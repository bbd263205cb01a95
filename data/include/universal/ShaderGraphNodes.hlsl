// What the formulas in host/shadergraph/node_table.cpp use. Spaces have Shader Graph's numbers:
// 0 object, 1 view, 2 world, 3 tangent, 4 absolute world and 5 screen.
#pragma once
#include "ShaderGraphFunctions.hlsl"
#include "ShaderGraphPatterns.hlsl"

// A vertex or a pixel.
struct GraphInputs {
  float3 positionOS, positionWS;
  float3x3 axesOS, axesWS;  // The tangent, the bitangent and the normal.
  float4 uv0, uv1, uv2, uv3, color, screen;
  bool isFrontFace;
  float vertexID;
  float4 custom[IMPASTO_INTERPOLATORS];
};
struct GraphVertexData {
  float3 position, normal, tangent;
  float4 custom[IMPASTO_INTERPOLATORS];
};
struct GraphSurface {
  float3 color, normal, emission, specular;
  float alpha, threshold, metallic, smoothness, occlusion;
};

TEXTURE2D(_BlitTexture);

#define sg_TexelSize(name) name##_TexelSize
#define sg_UnitySamplerState UnityBuildSamplerStateStruct
#define sg_UnityTexture2D UnityBuildTexture2DStruct
#define sg_UnityTexture2DArray UnityBuildTexture2DArrayStruct
#define sg_UnityTexture3D UnityBuildTexture3DStruct
#define sg_UnityTextureCube UnityBuildTextureCubeStruct

float4 sg_Padded(float v) { return float4(v, 0, 0, 0); }
float4 sg_Padded(float2 v) { return float4(v, 0, 0); }
float4 sg_Padded(float3 v) { return float4(v, 0); }
float4 sg_Padded(float4 v) { return v; }
float4 sg_Row(float2x2 m, int row) { return row < 2 ? sg_Padded(m[row]) : 0; }
float4 sg_Row(float3x3 m, int row) { return row < 3 ? sg_Padded(m[row]) : 0; }
float4 sg_Row(float4x4 m, int row) { return m[row]; }

float3 sg_FromSrgb(float3 c) { return IsGammaSpace() ? c : SRGBToLinear(c); }
float4 sg_FromSrgb(float4 c) { return IsGammaSpace() ? c : SRGBToLinear(c); }
float4 sg_FromLinear(float4 c) { return IsGammaSpace() ? LinearToSRGB(c) : c; }

// `kind` is 0 for a position, 1 for a direction and 2 for a normal.
float3 sg_Transform(GraphInputs IN, float3 v, int from, int to, int kind, bool unit) {
  if (from == to) return v;
  float w = kind == 0;
  if (from == 0) v = kind == 2 ? TransformObjectToWorldNormal(v, false) : mul(unity_ObjectToWorld, float4(v, w)).xyz;
  if (from == 1) v = mul(unity_MatrixInvV, float4(v, w)).xyz;
  if (from == 3) v = mul(v, IN.axesWS) + IN.positionWS * w;
  if (from == 5) v = ComputeWorldSpacePosition(v.xy, v.z, unity_MatrixInvVP);
  if (to == 0) v = kind == 2 ? TransformWorldToObjectNormal(v, false) : mul(unity_WorldToObject, float4(v, w)).xyz;
  if (to == 1) v = mul(unity_MatrixV, float4(v, w)).xyz;
  if (to == 3) v = TransformWorldToTangentDir(v - IN.positionWS * w, IN.axesWS);
  if (to == 5) v = ComputeNormalizedDeviceCoordinatesWithZ(v, unity_MatrixVP);
  return unit && kind != 0 ? SafeNormalize(v) : v;
}
float3 sg_Position(GraphInputs IN, int space) { return space == 0 ? IN.positionOS : sg_Transform(IN, IN.positionWS, 2, space, 0, false); }
float3 sg_Axis(GraphInputs IN, int axis, int space) {
  return space == 0 ? IN.axesOS[axis] : space == 3 ? k_identity3x3[axis] : sg_Transform(IN, IN.axesWS[axis], 2, space, 1, false);
}
float3 sg_ViewVector(GraphInputs IN, int space) { return sg_Transform(IN, GetWorldSpaceViewDir(IN.positionWS), 2, space, 1, false); }

// The modes are Default, Raw, Center, Tiled and Pixel.
float4 sg_ScreenPosition(GraphInputs IN, int mode) {
  float2 uv = IN.screen.xy / IN.screen.w, centred = uv * 2 - 1;
  float2 tiled = frac(centred * float2(_ScreenParams.x / _ScreenParams.y, 1));
  return mode == 1 ? IN.screen : float4(mode == 2 ? centred : mode == 3 ? tiled : mode == 4 ? uv * _ScaledScreenParams.xy : uv, 0, 0);
}
float3 sg_ObjectScale() {
  float3x3 axes = transpose((float3x3)unity_ObjectToWorld);
  return float3(length(axes[0]), length(axes[1]), length(axes[2]));
}
float sg_FogDensity(float3 positionOS) {
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
  return 1 - ComputeFogIntensity(InitializeInputDataFog(float4(TransformObjectToWorld(positionOS), 1), 0));
#else
  return 0;
#endif
}

// The modes are Linear 01, Raw and Eye.
float sg_Depth(float stored, int mode) {
  if (mode == 2) return IsPerspectiveProjection() ? LinearEyeDepth(stored, _ZBufferParams) : LinearDepthToEyeDepth(stored);
  return mode == 1 ? stored : Linear01Depth(stored, _ZBufferParams);
}
float sg_SceneDepth(float2 uv, int mode) { return sg_Depth(SampleSceneDepth(uv), mode); }
float sg_DepthDifference(float2 uv, float3 positionWS, int mode) {
  return sg_SceneDepth(uv, mode) - sg_Depth(ComputeNormalizedDeviceCoordinatesWithZ(positionWS, unity_MatrixVP).z / 2 + 0.5, mode);
}

// A type of 1 is a normal map, which is in tangent space or else in object space.
float4 sg_Decoded(float4 texel, int type, int space) {
  return type == 0 ? texel : float4(space == 0 ? UnpackNormal(texel) : UnpackNormalRGB(texel), texel.a);
}
float3 sg_PlaneShares(float3 normal, float sharpness) {
  float3 shares = SafePositivePow(normal, min(sharpness, 125));
  return shares / dot(shares, 1);
}
float4 sg_Triplanar(TEXTURE2D_PARAM(map, state), float3 place, float3 normal, float sharpness) {
  return mul(sg_PlaneShares(normal, sharpness), float3x4(map.Sample(state, place.zy), map.Sample(state, place.xz), map.Sample(state, place.xy)));
}
float4 sg_TriplanarNormal(GraphInputs IN, TEXTURE2D_PARAM(map, state), float3 place, float3 normal, float sharpness) {
  float3 x = UnpackNormal(map.Sample(state, place.zy)), y = UnpackNormal(map.Sample(state, place.xz)), z = UnpackNormal(map.Sample(state, place.xy));
  float3x3 bent = {x.z * normal.x, x.yx + normal.yz, y.x + normal.x, y.z * normal.y, y.y + normal.z, z.xy + normal.xy, z.z * normal.z};
  return float4(TransformWorldToTangent(mul(sg_PlaneShares(normal, sharpness), bent), IN.axesWS), 1);
}
float3 sg_NormalFromHeight(GraphInputs IN, float height, float strength) {
  float3 normal = IN.axesWS[2], alongX = ddx(IN.positionWS);
  float3 acrossX = cross(ddy(IN.positionWS), normal), acrossY = cross(normal, alongX);
  float area = dot(alongX, acrossX);
  return SafeNormalize(normal - strength * (ddx(height) * acrossX + ddy(height) * acrossY) * FastSign(area) / max(abs(area), 1.192093e-15));
}
float3 sg_NormalFromTexture(TEXTURE2D_PARAM(map, state), float2 uv, float reach, float strength) {
  float2 beside = {map.Sample(state, uv + float2(reach, 0)).r, map.Sample(state, uv + float2(0, reach)).r};
  return normalize(float3((map.Sample(state, uv).r - beside) * strength, 1));
}

float2 sg_Turned(float2 v, float angle) { return v * cos(angle) + float2(-v.y, v.x) * sin(angle); }
float3 sg_RotateAbout(float3 v, float3 axis, float angle) { return lerp(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle); }
float2 sg_Flipbook(float2 uv, float2 tiles, float tile, bool2 inverts) {
  tile = floor(fmod(tile + 1e-5, tiles.x * tiles.y));
  float row = floor((tile + 0.5) / tiles.x);
  float2 place = {tile - tiles.x * row, row};
  return (uv + (inverts ? tiles - 1 - place : place)) / tiles;
}
// Past the critical angle it is 0, unless it is `safe`.
float3 sg_Refract(float3 ray, float3 normal, float ratio, bool safe) {
  float along = dot(ray, normal), rest = 1 - Sq(ratio) * (1 - Sq(along));
  return rest < 0 && !safe ? 0 : ratio * ray - (ratio * along + SafeSqrt(rest)) * normal;
}
float sg_Transmitted(float3 ray, float3 normal, float ratio) {
  float before = abs(dot(ray, normal)), after = SafeSqrt(1 - Sq(ratio) * (1 - Sq(before)));
  float2 a = ratio * float2(before, after), b = float2(after, before);
  return 1 - dot(Sq((a - b) / (a + b)), 0.5);
}

// The modes are in the order of their names, from Burn to Vivid Light, and then Overwrite.
float4 sg_Blend(float4 a, float4 b, int mode) {
  float4 burn = 1 - (1 - b) / (a + 1e-12), screen = 1 - (1 - a) * (1 - b), light = 1 - 2 * (1 - a) * (1 - b);
  float4 inside = clamp(a, 1e-6, 1 - 1e-6);
  float4 modes[22] = {burn, min(a, b), abs(a - b), a / (1 - clamp(b, 1e-6, 1 - 1e-6)), a / (b + 1e-12), a + b - 2 * a * b,
                      b > 0.5 ? light : 2 * a * b, step(1 - a, b), max(a, b), a + b - 1, a + b,
                      b < 0.5 ? max(a + 2 * b - 1, 0) : min(a + 2 * b - 1, 1), a + 2 * b - 1, a * b, 1 - abs(1 - a - b),
                      a > 0.5 ? light : 2 * a * b, b < 0.5 ? min(a, 2 * b) : max(a, 2 * b - 1), screen,
                      b < 0.5 ? 2 * a * b + a * a * (1 - 2 * b) : sqrt(a) * (2 * b - 1) + 2 * a * (1 - b), a - b,
                      a < 0.5 ? 1 - (1 - b) / (2 * inside) : b / (2 - 2 * inside), b};
  return modes[mode];
}

float4 sg_SampleGradient(Gradient keys, float time) {
  float4 color = float4(keys.colors[0].rgb, keys.alphas[0].x);
  [unroll] for (int i = 1; i < 8; ++i) {
    float2 from = {keys.colors[i - 1].w, keys.alphas[i - 1].y}, to = {keys.colors[i].w, keys.alphas[i].y};
    float2 share = i < int2(keys.colorsLength, keys.alphasLength) && time > from ? saturate((time - from) / max(to - from, 1e-9)) : 0;
    color = lerp(color, float4(keys.colors[i].rgb, keys.alphas[i].x), (keys.type == 1 ? step(0.01, share) : share).xxxy);
  }
  return sg_FromSrgb(color);
}
float3 sg_Blackbody(float kelvin) {
  float3 micrometres = {0.61, 0.55, 0.465};
  float3 glow = (exp(14388 / (micrometres * 6500)) - 1) / (exp(14388 / (micrometres * max(kelvin, 500))) - 1);
  return LinearToSRGB(glow / Max3(glow.r, glow.g, glow.b)) * saturate(kelvin / 1000);
}
