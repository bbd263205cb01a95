// The Standard shader's forward programs and their parts, for shaders that are copies of it.
// Coverage and discards are Unity's; colours are approximate.
#pragma once
#include "UnityStandardInput.cginc"
#include "AutoLight.cginc"

float3 NormalizePerVertexNormal(float3 normal) { return normal; }
float3 NormalizePerPixelNormal(float3 normal) { return normalize(normal); }

UnityLight MainLight() { UnityLight light = {_LightColor0.rgb, _WorldSpaceLightPos0.xyz, 0}; return light; }
UnityLight AdditiveLight(float3 toLight, float reach) { UnityLight light = {_LightColor0.rgb * reach, normalize(toLight), 0}; return light; }
UnityLight DummyLight() { UnityLight light = {0, 0, 0, 0, 1, 0, 0}; return light; }
UnityIndirect ZeroIndirect() { return (UnityIndirect)0; }

struct FragmentCommonData { float3 diffColor, specColor; float oneMinusReflectivity, smoothness; float3 normalWorld, eyeVec, posWorld; float alpha; };

FragmentCommonData SpecularSetup(float4 uvs) {
  FragmentCommonData s = (FragmentCommonData)0;
  float4 gloss = SpecularGloss(uvs.xy);
  s.specColor = gloss.rgb;
  s.smoothness = gloss.a;
  s.diffColor = EnergyConservationBetweenDiffuseAndSpecular(Albedo(uvs), s.specColor, s.oneMinusReflectivity);
  return s;
}
FragmentCommonData impasto_MetalSetup(float4 uvs, float2 gloss) {
  FragmentCommonData s = (FragmentCommonData)0;
  s.smoothness = gloss.y;
  s.diffColor = DiffuseAndSpecularFromMetallic(Albedo(uvs), gloss.x, s.specColor, s.oneMinusReflectivity);
  return s;
}
FragmentCommonData MetallicSetup(float4 uvs) { return impasto_MetalSetup(uvs, MetallicGloss(uvs.xy)); }
FragmentCommonData RoughnessSetup(float4 uvs) { return impasto_MetalSetup(uvs, MetallicRough(uvs.xy)); }
#ifndef UNITY_SETUP_BRDF_INPUT
#define UNITY_SETUP_BRDF_INPUT SpecularSetup
#endif

// `axes` are the tangent, the bitangent and the normal, in the world.
float3 PerPixelWorldNormal(float4 uvs, float4 axes[3]) {
#ifdef _NORMALMAP
  return normalize(mul(NormalInTangentSpace(uvs), float3x3(axes[0].xyz, axes[1].xyz, axes[2].xyz)));
#else
  return normalize(axes[2].xyz);
#endif
}

FragmentCommonData FragmentSetup(inout float4 uvs, float3 fromEye, float3 toViewerInTangentSpace, float4 axes[3], float3 place) {
  uvs = Parallax(uvs, toViewerInTangentSpace);
  float alpha = Alpha(uvs.xy);
#ifdef _ALPHATEST_ON
  clip(alpha - _Cutoff);
#endif
  FragmentCommonData s = UNITY_SETUP_BRDF_INPUT(uvs);
  s.normalWorld = PerPixelWorldNormal(uvs, axes);
  s.eyeVec = normalize(fromEye);
  s.posWorld = place;
  s.diffColor = PreMultiplyAlpha(s.diffColor, alpha, s.oneMinusReflectivity, s.alpha);
  return s;
}

UnityGI FragmentGI(FragmentCommonData s, float occlusion, float4 ambient, float reach, UnityLight light, bool reflects = true) {
  UnityGIInput data = (UnityGIInput)0;
  data.light = light;
  data.worldPos = s.posWorld;
  data.worldViewDir = -s.eyeVec;
  data.atten = reach;
  data.ambient = ambient.rgb;
  UnityGI gi = UnityGlobalIllumination(data, occlusion, s.smoothness, s.normalWorld);
  gi.indirect.specular *= reflects;
  return gi;
}

float4 VertexGIForward(VertexInput v, float3 place, float3 normal) {
#ifdef VERTEXLIGHT_ON
  return float4(impasto_FourLights(place, normal), 0);
#else
  return 0;
#endif
}

float4 OutputForward(float4 color, float alpha) {
#if defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
  return float4(color.rgb, alpha);
#else
  return float4(color.rgb, 1);
#endif
}

// The w of `eyeVec` is the fog's coordinate.
#define IMPASTO_STANDARD_VARYINGS(axes) \
  float4 pos : SV_POSITION; float4 tex : TEXCOORD0; float4 eyeVec : TEXCOORD1; float4 axes[3] : TEXCOORD2; \
  float3 posWorld : TEXCOORD5; UNITY_LIGHTING_COORDS(6, 7) UNITY_VERTEX_INPUT_INSTANCE_ID
struct VertexOutputForwardBase { IMPASTO_STANDARD_VARYINGS(tangentToWorldAndPackedData) float4 ambientOrLightmapUV : TEXCOORD8; };
struct VertexOutputForwardAdd { IMPASTO_STANDARD_VARYINGS(tangentToWorldAndLightDir) };

#define IMPASTO_STANDARD_VERTEX(o, axes) \
  UNITY_SETUP_INSTANCE_ID(v); \
  UNITY_TRANSFER_INSTANCE_ID(v, o); \
  o.pos = UnityObjectToClipPos(v.vertex); \
  o.tex = TexCoords(v); \
  o.posWorld = impasto_WorldPlace(v.vertex.xyz); \
  o.eyeVec = float4(o.posWorld - _WorldSpaceCameraPos, o.pos.z); \
  float3x3 toWorld = CreateTangentToWorldPerVertex(UnityObjectToWorldNormal(v.normal), \
                                                   Unity_SafeNormalize(mul((float3x3)unity_ObjectToWorld, v.tangent.xyz)), v.tangent.w); \
  for (int row = 0; row < 3; ++row) o.axes[row] = float4(toWorld[row], 0); \
  UNITY_TRANSFER_LIGHTING(o, v.uv1)

#define IN_WORLDPOS(i) i.posWorld
#define IN_WORLDPOS_FWDADD(i) i.posWorld
#define IN_LIGHTDIR_FWDADD(i) UnityWorldSpaceLightDir(i.posWorld)
#define IMPASTO_IN_TANGENT_SPACE(axes, ray) float3(dot(axes[0].xyz, ray), dot(axes[1].xyz, ray), dot(axes[2].xyz, ray))
#define IN_VIEWDIR4PARALLAX(i) IMPASTO_IN_TANGENT_SPACE(i.tangentToWorldAndPackedData, -i.eyeVec.xyz)
#define IN_VIEWDIR4PARALLAX_FWDADD(i) IMPASTO_IN_TANGENT_SPACE(i.tangentToWorldAndLightDir, -i.eyeVec.xyz)
#define FRAGMENT_SETUP(s) \
  FragmentCommonData s = FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX(i), i.tangentToWorldAndPackedData, IN_WORLDPOS(i));
#define FRAGMENT_SETUP_FWDADD(s) \
  FragmentCommonData s = FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX_FWDADD(i), i.tangentToWorldAndLightDir, i.posWorld);
#define UNITY_EXTRACT_FOG_FROM_EYE_VEC(i) float _unity_fogCoord = i.eyeVec.w
#define UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, place) o.eyeVec.w = (place).z

VertexOutputForwardBase vertForwardBase(VertexInput v) {
  VertexOutputForwardBase o = (VertexOutputForwardBase)0;
  IMPASTO_STANDARD_VERTEX(o, tangentToWorldAndPackedData)
  o.ambientOrLightmapUV = VertexGIForward(v, o.posWorld, toWorld[2]);
  return o;
}
VertexOutputForwardAdd vertForwardAdd(VertexInput v) {
  VertexOutputForwardAdd o = (VertexOutputForwardAdd)0;
  IMPASTO_STANDARD_VERTEX(o, tangentToWorldAndLightDir)
  return o;
}

float4 impasto_Shade(FragmentCommonData s, UnityLight light, UnityIndirect indirect) {
  return UNITY_BRDF_PBS(s.diffColor, s.specColor, s.oneMinusReflectivity, s.smoothness, s.normalWorld, -s.eyeVec, light, indirect);
}

float4 fragForwardBaseInternal(VertexOutputForwardBase i) {
  FRAGMENT_SETUP(s)
  UNITY_LIGHT_ATTENUATION(reach, i, s.posWorld)
  UnityGI gi = FragmentGI(s, Occlusion(i.tex.xy), i.ambientOrLightmapUV, reach, MainLight());
  float4 color = impasto_Shade(s, gi.light, gi.indirect) + float4(Emission(i.tex.xy), 0);
  UNITY_APPLY_FOG(i.eyeVec.w, color);
  return OutputForward(color, s.alpha);
}
float4 fragForwardAddInternal(VertexOutputForwardAdd i) {
  FRAGMENT_SETUP_FWDADD(s)
  UNITY_LIGHT_ATTENUATION(reach, i, s.posWorld)
  float4 color = impasto_Shade(s, AdditiveLight(IN_LIGHTDIR_FWDADD(i), reach), ZeroIndirect());
  UNITY_APPLY_FOG_COLOR(i.eyeVec.w, color, float4(0, 0, 0, 0));
  return OutputForward(color, s.alpha);
}
float4 fragForwardBase(VertexOutputForwardBase i) : SV_Target { return fragForwardBaseInternal(i); }
float4 fragForwardAdd(VertexOutputForwardAdd i) : SV_Target { return fragForwardAddInternal(i); }
