// The program of the built-in ShadowCaster passes. A blended surface casts on as large a share of
// the texels as its alpha.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color;
float _Cutoff;

v2f_img vert(appdata_img v) {
  v2f_img o = vert_img(v);
  o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
  return o;
}

// The thresholds of a 4×4 Bayer matrix, which is one of 2×2 inside another.
float bayer(float2 cell) { return fmod(2 * cell.x + 3 * fmod(cell.y, 2), 4); }
float dither(float2 texel) { return (4 * bayer(texel) + bayer(floor(texel / 2)) + 0.5) / 16; }

float4 frag(v2f_img i) : SV_Target {
#if defined(_ALPHATEST_ON)
  clip(tex2D(_MainTex, i.uv).a * _Color.a - _Cutoff);
#elif defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
  clip(tex2D(_MainTex, i.uv).a * _Color.a - dither(floor(i.pos.xy)));
#endif
  return 0;
}
