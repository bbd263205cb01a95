// The program of the default sprite shader, under the names that other sprite shaders use.
#pragma once
#include "UnityCG.cginc"

sampler2D _MainTex, _AlphaTex;
float4 _Color, _RendererColor;
float2 _Flip;
float _EnableExternalAlpha;

struct appdata_t {
  float4 vertex : POSITION;
  float4 color : COLOR;
  float2 texcoord : TEXCOORD0;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct v2f {
  float4 vertex : SV_POSITION;
  float4 color : COLOR;
  float2 texcoord : TEXCOORD0;
};

float4 UnityFlipSprite(float3 place, float2 signs) { return float4(place * float3(signs, 1), 1); }

// Impasto never splits a texture's alpha into another.
float4 SampleSpriteTexture(float2 uv) { return tex2D(_MainTex, uv); }

v2f SpriteVert(appdata_t v) {
  UNITY_SETUP_INSTANCE_ID(v);
  v2f o;
  o.vertex = UnityObjectToClipPos(UnityFlipSprite(v.vertex.xyz, _Flip));
#ifdef PIXELSNAP_ON
  o.vertex = UnityPixelSnap(o.vertex);
#endif
  o.color = _Color * _RendererColor * v.color;
  o.texcoord = v.texcoord;
  return o;
}

float4 SpriteFrag(v2f i) : SV_Target {
  float4 color = i.color * SampleSpriteTexture(i.texcoord);
  return float4(color.rgb * color.a, color.a);
}
