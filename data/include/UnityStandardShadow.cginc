// The program of the Standard shader's ShadowCaster pass. A blended surface casts on as large a share
// of the texels as its alpha.
#pragma once
#include "UnityStandardUtils.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color;
float _Cutoff;

struct VertexInput { float4 vertex : POSITION; float3 normal : NORMAL; float2 uv0 : TEXCOORD0; UNITY_VERTEX_INPUT_INSTANCE_ID };
struct VertexOutputShadowCaster { float2 tex : TEXCOORD1; };

void vertShadowCaster(VertexInput v, out float4 pos : SV_POSITION, out VertexOutputShadowCaster o) {
  pos = UnityObjectToClipPos(v.vertex);
  o.tex = TRANSFORM_TEX(v.uv0, _MainTex);
}

// The thresholds of a 4×4 Bayer matrix, which is one of 2×2 inside another.
float impasto_Bayer(float2 cell) { return fmod(2 * cell.x + 3 * fmod(cell.y, 2), 4); }
float impasto_Dither(float2 texel) { return (4 * impasto_Bayer(texel) + impasto_Bayer(floor(texel / 2)) + 0.5) / 16; }

float4 fragShadowCaster(float4 pos : SV_POSITION, VertexOutputShadowCaster i) : SV_Target {
#if defined(_ALPHATEST_ON)
  clip(tex2D(_MainTex, i.tex).a * _Color.a - _Cutoff);
#elif defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
  clip(tex2D(_MainTex, i.tex).a * _Color.a - impasto_Dither(floor(pos.xy)));
#endif
  return 0;
}
