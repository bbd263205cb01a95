// The program of a pass that has none. host/shaderlab/fixed_function.cpp turns the pass's commands into
// the macros that steer it.
#include "UnityCG.cginc"

float4 impasto_Decoded(float4 color) { return IsGammaSpace() ? color : float4(impasto_DecodeSrgb(color.rgb), color.a); }

#ifndef DIFFUSE
#define DIFFUSE float4(0, 0, 0, 1)
#endif
#ifndef AMBIENT
#define AMBIENT float4(0, 0, 0, 1)
#endif
#ifndef EMISSION
#define EMISSION float4(0, 0, 0, 1)
#endif
#ifndef SHININESS
#define SHININESS 0
#endif
#ifndef FOG_COLOR
#define FOG_COLOR unity_FogColor
#endif

struct Varyings {
  float4 pos : SV_POSITION;
  float4 primary : COLOR;
  float4 uvs : TEXCOORD0;
  float3 shine : TEXCOORD1;
  UNITY_FOG_COORDS(2)
};

Varyings vert(appdata_full v) {
  Varyings o;
  o.pos = UnityObjectToClipPos(v.vertex);
  o.uvs = float4(v.texcoord.xy, v.texcoord1.xy);
  o.shine = 0;
#if LIGHTING
  float4 diffuse = DIFFUSE, ambient = AMBIENT, emission = EMISSION;
#if defined(VERTEX_DIFFUSE)
  diffuse = ambient = v.color;
#elif defined(VERTEX_EMISSION)
  emission = v.color;
#endif
  float3 lit = ShadeVertexLightsFull(v.vertex, v.normal, 8, true) - unity_AmbientSky.rgb;
  // Unity halves fixed-function light, and shaders double it again in a combiner.
  o.primary = saturate(float4(emission.rgb + (ambient.rgb * unity_AmbientSky.rgb + diffuse.rgb * lit) / 2, diffuse.a));
#if defined(SPECULAR) && SEPARATE_SPECULAR
  o.shine = (SPECULAR).rgb * impasto_VertexHighlights(v.vertex, v.normal, SHININESS);
#endif
#elif defined(VERTEX_COLOR) || defined(VERTEX_DIFFUSE) || (defined(STAGES) && !defined(FIXED_COLOR))
  o.primary = v.color;
#else
  o.primary = 1;
#endif
  UNITY_TRANSFER_FOG(o, o.pos);
  return o;
}

// Whether BindChannels gives a stage the mesh's second UVs.
#ifndef SECOND_UVS_ALL
#define SECOND_UVS_ALL 0
#endif
#ifndef SECOND_UVS_0
#define SECOND_UVS_0 0
#endif
#ifndef SECOND_UVS_1
#define SECOND_UVS_1 0
#endif
#define STAGE_UVS(n) (SECOND_UVS_ALL || (n == 0 && SECOND_UVS_0) || (n == 1 && SECOND_UVS_1) ? i.uvs.zw : i.uvs.xy)

// Unity has had no TexGen since version 5, so every kind of texture takes the mesh's coordinates.
float4 texel_of(sampler2D picture, float2 uv) { return tex2D(picture, uv); }
float4 texel_of(sampler3D picture, float2 uv) { return tex3D(picture, float3(uv, 0)); }
float4 texel_of(samplerCUBE picture, float2 uv) { return texCUBE(picture, float3(uv, 0)); }

#define STAGE(n, picture, given, forColor, forAlpha) \
  texel = texel_of(picture, TRANSFORM_TEX(STAGE_UVS(n), picture)); \
  constant = given; \
  color = float4((forColor).xyz, (forAlpha).w);

float4 frag(Varyings i) : SV_Target {
#if defined(FIXED_COLOR) && !LIGHTING && !defined(VERTEX_COLOR) && !defined(VERTEX_DIFFUSE)
  float4 primary = FIXED_COLOR;
#elif LIGHTING || defined(VERTEX_COLOR) || defined(VERTEX_DIFFUSE) || defined(STAGES)
  float4 primary = i.primary;
#else
  float4 primary = 1;
#endif
  float4 color = primary, texel, constant;
#ifdef STAGES
  STAGES
#endif
#if LIGHTING
  color.rgb += i.shine;
#endif
#ifdef ALPHA_TEST
  if (!ALPHA_TEST) discard;
#endif
  UNITY_APPLY_FOG_COLOR(i.fogCoord, color, FOG_COLOR);
  return color;
}
