// What the gallery's shaders share: a vertex function, and a tinted surface under half-Lambert light.
#include "Lighting.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color;

struct Varyings {
  float4 pos : SV_POSITION;
  float2 uv : TEXCOORD0;
  float3 normal : TEXCOORD1;
  float3 toViewer : TEXCOORD2;
  float4 screen : TEXCOORD3;
};

Varyings vert(appdata_base v) {
  Varyings o;
  o.pos = UnityObjectToClipPos(v.vertex);
  o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
  o.normal = UnityObjectToWorldNormal(v.normal);
  o.toViewer = unity_OrthoParams.w ? UNITY_MATRIX_V[2].xyz : WorldSpaceViewDir(v.vertex);
  o.screen = ComputeGrabScreenPos(o.pos);
  return o;
}

float facing_light(float3 normal) { return dot(normalize(normal), _WorldSpaceLightPos0.xyz); }

float4 flat(Varyings i) : SV_Target { return tex2D(_MainTex, i.uv) * _Color; }

float4 lit(Varyings i) : SV_Target {
  return flat(i) * float4((facing_light(i.normal) * 0.4 + 0.6).xxx, 1);
}
