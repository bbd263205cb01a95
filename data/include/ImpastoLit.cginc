// The program of the built-in lit shaders, for ForwardBase and ForwardAdd. It is Lambert, or:
//
// SPECULAR   Blinn-Phong, with gloss in the texture's alpha
// STANDARD   a metallic-roughness model, which only approximates Unity's
// and takes Standard's keywords for alpha and for maps. With _MAPUVS, the occlusion, normal,
// emission and gloss maps take UV sets 4 to 7.
#include "Lighting.cginc"
#include "AutoLight.cginc"
#include "ImpastoReflectance.cginc"

sampler2D _MainTex, _BumpMap, _EmissionMap, _OcclusionMap;
sampler2D _MetalRoughMap, _MetallicGlossMap, _SpecGlossMap;
float4 _MainTex_ST, _Color, _EmissionColor, _SpecMapScale, _OcclusionChannel;
float _Cutoff, _Shininess, _Metallic, _Glossiness, _GlossMapScale, _BumpScale, _OcclusionStrength;

struct Varyings {
  float4 pos : SV_POSITION;
  float2 uv : TEXCOORD0;
  float3 place : TEXCOORD1;
  float3 normal : TEXCOORD2;
  float4 tangent : TEXCOORD3;
  float4 color : COLOR;
  SHADOW_COORDS(4)
  UNITY_FOG_COORDS(8)
#ifdef VERTEXLIGHT_ON
  float3 vertexLight : TEXCOORD7;
#endif
#ifdef _MAPUVS
  float4 occlusionBump : TEXCOORD5;
  float4 emissionGloss : TEXCOORD6;
#endif
};

#ifdef _MAPUVS
#define MAP_UV(own) i.own
Varyings vert(appdata_full v, float2 occlusion : TEXCOORD4, float2 bump : TEXCOORD5,
              float2 emission : TEXCOORD6, float2 gloss : TEXCOORD7) {
  Varyings o;
  o.occlusionBump = float4(occlusion, bump);
  o.emissionGloss = float4(emission, gloss);
#else
#define MAP_UV(own) i.uv
Varyings vert(appdata_full v) {
  Varyings o;
#endif
  o.pos = UnityObjectToClipPos(v.vertex);
  o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
  o.place = impasto_WorldPlace(v.vertex.xyz);
  o.normal = UnityObjectToWorldNormal(v.normal);
  o.tangent = float4(UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w * unity_WorldTransformParams.w);
  o.color = float4(IsGammaSpace() ? impasto_EncodeSrgb(v.color.rgb) : v.color.rgb, v.color.a);
#ifdef VERTEXLIGHT_ON
  o.vertexLight = impasto_FourLights(o.place, o.normal);
#endif
  TRANSFER_SHADOW(o)
  UNITY_TRANSFER_FOG(o, o.pos);
  return o;
}

float3 surface_normal(Varyings i, float facing) {
  float3 normal = i.normal;
#ifdef _NORMALMAP
  float3 bump = UnpackScaleNormal(tex2D(_BumpMap, MAP_UV(occlusionBump.zw)), _BumpScale);
  normal = i.tangent.xyz * bump.x + cross(normal, i.tangent.xyz) * i.tangent.w * bump.y + normal * bump.z;
#endif
  return normalize(normal) * facing;
}

float4 frag(Varyings i, float facing : VFACE) : SV_Target {
  float4 texel = tex2D(_MainTex, i.uv);
  float4 albedo = texel * _Color;
#ifdef _VERTEXCOLORS
  albedo *= i.color;
#endif
#ifdef _ALPHATEST_ON
  clip(albedo.a - _Cutoff);
#endif
#if !defined(_ALPHABLEND_ON) && !defined(_ALPHAPREMULTIPLY_ON)
  albedo.a = 1;
#endif
  float3 normal = surface_normal(i, facing);
  float3 toLight = normalize(UnityWorldSpaceLightDir(i.place));
  float3 toViewer = normalize(UnityWorldSpaceViewDir(i.place));
  float3 halfway = Unity_SafeNormalize(toLight + toViewer);
  UNITY_LIGHT_ATTENUATION(reach, i, i.place)
  float3 light = _LightColor0.rgb * reach;
  float lambert = saturate(dot(normal, toLight));

  float3 diffuse = albedo.rgb, shine = 0, mirrored = 0;
#if defined(STANDARD)
  float2 roughMetal = float2(1 - _Glossiness, _Metallic);
  float3 reflectance = _SpecColor.rgb;
#if defined(_METALROUGHMAP)
  roughMetal *= tex2D(_MetalRoughMap, MAP_UV(emissionGloss.zw)).gb;
#elif defined(_METALLICGLOSSMAP)
  float4 gloss = tex2D(_MetallicGlossMap, MAP_UV(emissionGloss.zw));
  roughMetal = float2(1 - gloss.a * _GlossMapScale, gloss.r);
#elif defined(_SPECGLOSSMAP)
  float4 gloss = tex2D(_SpecGlossMap, MAP_UV(emissionGloss.zw));
  roughMetal.x = 1 - gloss.a * _GlossMapScale;
  reflectance = gloss.rgb * _SpecMapScale.rgb;
#endif
#ifdef _SPECULARSETUP
  diffuse *= 1 - max(reflectance.r, max(reflectance.g, reflectance.b));
#else
  reflectance = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo.rgb, roughMetal.y);
  diffuse *= unity_ColorSpaceDielectricSpec.a * (1 - roughMetal.y);
#endif
  shine = reflectance * impasto_Highlight(normal, toLight, halfway, roughMetal.x) * lambert;
  mirrored = impasto_Mirroring(reflectance, normal, toViewer, roughMetal.x) * impasto_Surroundings(reflect(-toViewer, normal));
#elif defined(SPECULAR)
  shine = _SpecColor.rgb * texel.a * pow(saturate(dot(normal, halfway)), _Shininess * 128);
#endif
#ifdef _ALPHAPREMULTIPLY_ON
  diffuse *= albedo.a;
#endif

  float3 color = (diffuse * lambert + shine) * light;
#ifdef UNITY_PASS_FORWARDBASE
  float3 ambient = impasto_Ambient(normal);
#ifdef VERTEXLIGHT_ON
  ambient += i.vertexLight;
#endif
#ifdef _OCCLUSIONMAP
  float open = dot(tex2D(_OcclusionMap, MAP_UV(occlusionBump.xy)), _OcclusionChannel);
  ambient *= lerp(1, open, _OcclusionStrength);
#endif
  color += (diffuse + mirrored) * ambient;
#ifdef _EMISSIONMAP
  color += _EmissionColor.rgb * tex2D(_EmissionMap, MAP_UV(emissionGloss.xy)).rgb;
#elif defined(STANDARD)
  color += _EmissionColor.rgb;
#endif
#endif
#if defined(_UNLIT) && defined(UNITY_PASS_FORWARDBASE)
  color = albedo.rgb;
#elif defined(_UNLIT)
  color = 0;
#endif
  UNITY_APPLY_FOG(i.fogCoord, color);
  return float4(color, albedo.a);
}
