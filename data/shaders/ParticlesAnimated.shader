// Blends two frames of a flipbook. It needs the vertex streams UV2 and AnimBlend.
Shader "Legacy Shaders/Particles/Anim Alpha Blended" {
  Properties {
    _TintColor ("Tint, doubled", Color) = (0.5, 0.5, 0.5, 0.5)
    _MainTex ("Texture", 2D) = "white" {}
    _InvFade ("Softness, inverted", Range(0.01, 3)) = 1
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend SrcAlpha OneMinusSrcAlpha
      ColorMask RGB
      Cull Off
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      float4 _TintColor;
      #define TINT (2 * _TintColor)
      #define VERTEX_COLOR
      #define FLIPBOOK
      #define FINISH(c) c.a = saturate(c.a);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
