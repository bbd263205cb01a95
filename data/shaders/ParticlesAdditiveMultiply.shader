// Adds its colour, and darkens where its texture is clear.
Shader "Legacy Shaders/Particles/~Additive-Multiply" {
  Properties {
    _TintColor ("Tint, doubled", Color) = (0.5, 0.5, 0.5, 0.5)
    _MainTex ("Texture", 2D) = "white" {}
    _InvFade ("Softness, inverted", Range(0.01, 3)) = 1
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend One OneMinusSrcAlpha
      ColorMask RGB
      Cull Off
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_particles
      #pragma multi_compile_fog
      #define FOG_COLOR float4(0, 0, 0, 0)
      float4 _TintColor;
      #define VERTEX_COLOR
      #define FINISH(c) c = float4(2 * _TintColor.rgb * c.rgb, (1 - c.a / max(i.color.a, 1e-4)) * 2 * _TintColor.a * i.color.a);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
