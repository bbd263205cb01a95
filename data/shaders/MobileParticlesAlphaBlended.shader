// Unlike its namesake, it writes alpha and is never soft.
Shader "Mobile/Particles/Alpha Blended" {
  Properties {
    _TintColor ("Tint, doubled; Unity's has none", Color) = (0.5, 0.5, 0.5, 0.5)
    _MainTex ("Texture", 2D) = "white" {}
    [HideInInspector] _InvFade ("No effect", Range(0.01, 3)) = 1
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend SrcAlpha OneMinusSrcAlpha
      Cull Off
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      float4 _TintColor;
      #define TINT (2 * _TintColor)
      #define VERTEX_COLOR
      #define FINISH(c) c.a = saturate(c.a);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
