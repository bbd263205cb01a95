// Impasto's own helpers under Unity's names, written from their documented behaviour.
#pragma once
#include "UnityShaderVariables.cginc"
#include "UnityInstancing.cginc"
#define UNITY_CG_INCLUDED

#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI (2 * UNITY_PI)
#define UNITY_FOUR_PI (4 * UNITY_PI)
#define UNITY_HALF_PI (UNITY_PI / 2)
#define UNITY_HALF_MIN 6.103515625e-5
#define UNITY_INV_PI (1 / UNITY_PI)
#define UNITY_INV_TWO_PI (1 / UNITY_TWO_PI)
#define UNITY_INV_FOUR_PI (1 / UNITY_FOUR_PI)
#define UNITY_INV_HALF_PI (2 / UNITY_PI)

#define IMPASTO_SURFACE_INPUTS \
  float4 vertex : POSITION; float4 tangent : TANGENT; float3 normal : NORMAL; float4 texcoord : TEXCOORD0;
struct appdata_base { float4 vertex : POSITION; float3 normal : NORMAL; float4 texcoord : TEXCOORD0; UNITY_VERTEX_INPUT_INSTANCE_ID };
struct appdata_tan { IMPASTO_SURFACE_INPUTS UNITY_VERTEX_INPUT_INSTANCE_ID };
struct appdata_full {
  IMPASTO_SURFACE_INPUTS
  float4 texcoord1 : TEXCOORD1; float4 texcoord2 : TEXCOORD2; float4 texcoord3 : TEXCOORD3;
  float4 color : COLOR;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct appdata_img { float4 vertex : POSITION; float2 texcoord : TEXCOORD0; UNITY_VERTEX_INPUT_INSTANCE_ID };
struct v2f_img { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; UNITY_VERTEX_INPUT_INSTANCE_ID };

v2f_img vert_img(appdata_img input) {
  UNITY_SETUP_INSTANCE_ID(input);
  v2f_img output;
  output.pos = UnityObjectToClipPos(input.vertex);
  output.uv = input.texcoord;
  UNITY_TRANSFER_INSTANCE_ID(input, output);
  return output;
}

#include "ImpastoSpaces.cginc"
#include "ImpastoEncodings.cginc"

#define TRANSFORM_TEX(uv, name) ((uv).xy * name##_ST.xy + name##_ST.zw)
#define TRANSFORM_UV(index) v.texcoord.xy
float2 MultiplyUV(float4x4 transform, float2 uv) { return mul(transform, float4(uv, 0, 0)).xy; }

float2 ParallaxOffset(float height, float scale, float3 toViewer) {
  float3 direction = normalize(toViewer);
  return (height - 0.5) * scale * direction.xy / (direction.z + 0.42);
}

// The harmonics hold ambient light, and the lights that are neither pixel nor vertex lights.
float3 SHEvalLinearL0L1(float4 normal) {
  return float3(dot(unity_SHAr, normal), dot(unity_SHAg, normal), dot(unity_SHAb, normal));
}
float3 SHEvalLinearL2(float4 n) {
  float4 products = float4(n.x * n.y, n.y * n.z, n.z * n.z, n.z * n.x);
  return mul(float3x4(unity_SHBr, unity_SHBg, unity_SHBb), products) + unity_SHC.rgb * (n.x * n.x - n.y * n.y);
}
float3 ShadeSH9(float4 normal) {
  float3 light = max(SHEvalLinearL0L1(normal) + SHEvalLinearL2(normal), 0);
  return IsGammaSpace() ? impasto_EncodeSrgb(light) : light;
}

float3 ShadeSH3Order(float4 normal) { return IsGammaSpace() ? LinearToGammaSpace(SHEvalLinearL2(normal)) : SHEvalLinearL2(normal); }
float3 ShadeSH12Order(float4 normal) { return IsGammaSpace() ? LinearToGammaSpace(SHEvalLinearL0L1(normal)) : SHEvalLinearL0L1(normal); }

#ifdef IMPASTO_FLAT_AMBIENT
float3 impasto_Ambient(float3 normal) { return unity_AmbientSky.rgb; }
#else
float3 impasto_Ambient(float3 normal) { return ShadeSH9(float4(normal, 1)); }
#endif

float3 Shade4PointLights(float4 x, float4 y, float4 z, float3 color0, float3 color1, float3 color2,
                         float3 color3, float4 falloff, float3 place, float3 normal) {
  float3 colors[4] = {color0, color1, color2, color3};
  float3 sum = 0;
  [unroll] for (int i = 0; i < 4; ++i) {
    float3 toLight = float3(x[i], y[i], z[i]) - place;
    float squared = max(dot(toLight, toLight), 1e-6);
    sum += colors[i] * max(dot(normal, toLight), 0) * rsqrt(squared) / (1 + squared * falloff[i]);
  }
  return sum;
}

// A ForwardBase pass's vertex lights, at a place and normal in the world.
float3 impasto_FourLights(float3 place, float3 normal) {
  return Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb,
                           unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                           unity_4LightAtten0, place, normal);
}

// How strongly a vertex light falls on a place and normal in view space.
float impasto_VertexLight(int i, float3 place, float3 facing, bool spots) {
  float3 toLight = unity_LightPosition[i].xyz - place * unity_LightPosition[i].w;
  float squared = max(dot(toLight, toLight), 1e-6);
  toLight *= rsqrt(squared);
  float4 falloff = unity_LightAtten[i];
  float cone = saturate((max(dot(toLight, unity_SpotDirection[i].xyz), 0) - falloff.x) * falloff.y);
  return max(dot(facing, toLight), 0) * (spots ? cone : 1) / (1 + squared * falloff.z);
}

float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int lights, bool spots) {
  float3 place = UnityObjectToViewPos(vertex);
  float3 facing = normalize(mul((float3x3)unity_MatrixITMV, normal));
  float3 sum = unity_AmbientSky.rgb;
  [unroll] for (int i = 0; i < 8; ++i)
    sum += unity_LightColor[i].rgb * (i < lights ? impasto_VertexLight(i, place, facing, spots) : 0);
  return sum;
}
float3 ShadeVertexLights(float4 vertex, float3 normal) { return ShadeVertexLightsFull(vertex, normal, 4, false); }

// The highlights of eight vertex lights, at half strength, as fixed-function lighting has them.
float3 impasto_VertexHighlights(float4 vertex, float3 objectNormal, float shininess) {
  float3 place = UnityObjectToViewPos(vertex), normal = normalize(mul((float3x3)unity_MatrixITMV, objectNormal));
  float3 sum = 0;
  [unroll] for (int n = 0; n < 8; ++n) {
    float3 toLight = Unity_SafeNormalize(unity_LightPosition[n].xyz - place * unity_LightPosition[n].w);
    float along = max(dot(normal, Unity_SafeNormalize(toLight - normalize(place))), 1e-6);
    // With the light's own direction for a normal, this is its falloff alone.
    float reach = dot(normal, toLight) > 0 ? impasto_VertexLight(n, place, toLight, true) : 0;
    sum += unity_LightColor[n].rgb * reach * pow(along, shininess * 128) / 2;
  }
  return sum;
}

struct v2f_vertex_lit { float2 uv : TEXCOORD0; float4 diff : COLOR0; float4 spec : COLOR1; };
float4 VertexLight(v2f_vertex_lit lit, sampler2D picture) {
  float4 texel = tex2D(picture, lit.uv);
  return float4(texel.rgb * lit.diff.rgb + lit.spec.rgb * texel.a, texel.a * lit.diff.a);
}

// The shadow map's bias is in the draw's state, so a caster has only to place its vertices.
float4 UnityApplyLinearShadowBias(float4 clipPlace) { return clipPlace; }
float4 UnityClipSpaceShadowCasterPos(float4 vertex, float3 normal) { return UnityObjectToClipPos(vertex); }
float4 UnityClipSpaceShadowCasterPos(float3 vertex, float3 normal) { return UnityObjectToClipPos(vertex); }
#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER_NOPOS(output, place) place = UnityObjectToClipPos(v.vertex);
#define TRANSFER_SHADOW_CASTER(output) TRANSFER_SHADOW_CASTER_NOPOS(output, output.pos)
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(output) TRANSFER_SHADOW_CASTER(output)
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY TRANSFER_SHADOW_CASTER_NOPOS
#define SHADOW_CASTER_FRAGMENT(input) return 0;

#include "ImpastoFog.cginc"

#define UNITY_APPLY_DITHER_CROSSFADE(place)
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
#define UNITY_DITHER_CROSSFADE_COORDS
#define UNITY_DITHER_CROSSFADE_COORDS_IDX(index)
#define UNITY_TRANSFER_DITHER_CROSSFADE(output, vertex)
#define UNITY_TRANSFER_DITHER_CROSSFADE_HPOS(output, place)
void UnityApplyDitherCrossFade(float2 pixel) {}
