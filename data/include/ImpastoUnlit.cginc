// The program of the built-in shaders that take no light: a texture, times the options below.
//
// TINT          an expression to multiply by
// VERTEX_COLOR  multiply by the vertex colour
// FLIPBOOK      blend towards the next frame, whose UVs are in zw
// FINISH(c)     statements to run on the colour, before the fog
// FOG_COLOR     what fog tends to, in place of its own colour
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST;

struct Varyings {
  float4 pos : SV_POSITION;
  float2 uv : TEXCOORD0;
  float4 color : COLOR;
  float2 local : TEXCOORD1;
  float4 screen : TEXCOORD2;
  UNITY_FOG_COORDS(3)
#ifdef FLIPBOOK
  float3 next : TEXCOORD4;
#endif
};

Varyings vert(appdata_full v) {
  Varyings o;
  o.pos = UnityObjectToClipPos(v.vertex);
  o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
  o.color = v.color;
  o.local = v.vertex.xy;
  o.screen = ComputeScreenPos(o.pos);
  COMPUTE_EYEDEPTH(o.screen.z);
#ifdef FLIPBOOK
  o.next = float3(TRANSFORM_TEX(v.texcoord.zw, _MainTex), v.texcoord1.x);
#endif
  UNITY_TRANSFER_FOG(o, o.pos);
  return o;
}

#ifdef SOFTPARTICLES_ON
sampler2D _CameraDepthTexture;
float _InvFade;
#endif

float4 frag(Varyings i) : SV_Target {
  float4 color = tex2D(_MainTex, i.uv);
#ifdef FLIPBOOK
  color = lerp(color, tex2D(_MainTex, i.next.xy), i.next.z);
#endif
#ifdef TINT
  color *= TINT;
#endif
#ifdef VERTEX_COLOR
  color *= i.color;
#endif
#ifdef SOFTPARTICLES_ON
  color.a *= saturate(_InvFade * (LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, i.screen)) - i.screen.z));
#endif
#ifdef FINISH
  FINISH(color)
#endif
#ifdef FOG_COLOR
  UNITY_APPLY_FOG_COLOR(i.fogCoord, color, FOG_COLOR);
#else
  UNITY_APPLY_FOG(i.fogCoord, color);
#endif
  return color;
}
