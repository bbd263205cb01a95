// The program of the built-in VertexLit shaders: eight lights at each vertex, and no shadows.
// With _ALPHATEST_ON it keeps only what is above _Cutoff. With _ALPHABLEND_ON it keeps its alpha.
// With MATTE it has no highlight and no emission.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color, _SpecColor, _Emission;
float _Shininess, _Cutoff;

struct Varyings {
  float4 pos : SV_POSITION;
  float2 uv : TEXCOORD0;
  float3 diffuse : TEXCOORD1;
  float3 shine : TEXCOORD2;
  UNITY_FOG_COORDS(3)
};

Varyings vert(appdata_base v) {
  Varyings o;
  o.pos = UnityObjectToClipPos(v.vertex);
  o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
  o.diffuse = _Color.rgb * ShadeVertexLightsFull(v.vertex, v.normal, 8, true);
  o.shine = 0;
#ifndef MATTE
  o.diffuse += _Emission.rgb;
  o.shine = _SpecColor.rgb * impasto_VertexHighlights(v.vertex, v.normal, _Shininess);
#endif
  UNITY_TRANSFER_FOG(o, o.pos);
  return o;
}

float4 frag(Varyings i) : SV_Target {
  float4 texel = tex2D(_MainTex, i.uv);
  float alpha = texel.a * _Color.a;
#if defined(_ALPHATEST_ON)
  if (alpha <= _Cutoff) discard;
#elif !defined(_ALPHABLEND_ON)
  alpha = 1;
#endif
  float4 color = float4(texel.rgb * i.diffuse + i.shine, alpha);
  UNITY_APPLY_FOG(i.fogCoord, color);
  return color;
}
