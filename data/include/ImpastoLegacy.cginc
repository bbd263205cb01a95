// The surface function of the shaders that host/unity/legacy_shaders.cpp generates.
sampler2D _MainTex, _BumpMap, _ParallaxMap, _Illum, _LightMap, _Detail, _DecalTex;
samplerCUBE _Cube;
float4 _Color, _ReflectColor;
float _Shininess, _Parallax, _Emission;

struct Input {
  float2 uv_MainTex;
#ifdef BUMPED
  float2 uv_BumpMap;
#endif
#ifdef PARALLAX
  float3 viewDir;
#endif
#ifdef ILLUMINATED
  float2 uv_Illum;
#endif
#ifdef LIGHTMAPPED
  float2 uv2_LightMap;
#endif
#ifdef DETAILED
  float2 uv_Detail;
#endif
#ifdef DECAL
  float2 uv_DecalTex;
#endif
#ifdef REFLECTIVE
  float3 worldRefl;
#ifdef BUMPED
  INTERNAL_DATA
#endif
#endif
};

void surf(Input i, inout SurfaceOutput o) {
  float2 shift = 0;
#ifdef PARALLAX
  shift = ParallaxOffset(tex2D(_ParallaxMap, i.uv_BumpMap).a, _Parallax, i.viewDir);
#endif
  float4 texel = tex2D(_MainTex, i.uv_MainTex + shift);
#ifdef DECAL
  float4 decal = tex2D(_DecalTex, i.uv_DecalTex);
  texel.rgb = lerp(texel.rgb, decal.rgb, decal.a);
#endif
#ifdef DETAILED
  texel.rgb *= tex2D(_Detail, i.uv_Detail).rgb * unity_ColorSpaceDouble.rgb;
#endif
  o.Albedo = texel.rgb * _Color.rgb;
  o.Alpha = texel.a * _Color.a;
  o.Gloss = texel.a;
  o.Specular = _Shininess;
#ifdef BUMPED
  o.Normal = UnpackNormal(tex2D(_BumpMap, i.uv_BumpMap + shift));
#endif
#if defined(ILLUMINATED)
  o.Emission = o.Albedo * tex2D(_Illum, i.uv_Illum + shift).a * _Emission;
#elif defined(LIGHTMAPPED)
  o.Emission = o.Albedo * tex2D(_LightMap, i.uv2_LightMap).rgb;
#elif defined(REFLECTIVE) && defined(BUMPED)
  o.Emission = texCUBE(_Cube, WorldReflectionVector(i, o.Normal)).rgb * _ReflectColor.rgb * texel.a;
#elif defined(REFLECTIVE)
  o.Emission = texCUBE(_Cube, i.worldRefl).rgb * _ReflectColor.rgb * texel.a;
#endif
#ifdef UNLIT
  o.Albedo = 0;
#endif
}
