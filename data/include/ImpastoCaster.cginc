// The program of the built-in ShadowCaster passes. A blended surface casts where it is half opaque.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color;
float _Cutoff;

v2f_img vert(appdata_img v) {
  v2f_img o = vert_img(v);
  o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
  return o;
}

float4 frag(v2f_img i) : SV_Target {
#if defined(_ALPHATEST_ON)
  clip(tex2D(_MainTex, i.uv).a * _Color.a - _Cutoff);
#elif defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
  clip(tex2D(_MainTex, i.uv).a * _Color.a - 0.5);
#endif
  return 0;
}
