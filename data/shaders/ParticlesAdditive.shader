// The keyword SOFTPARTICLES_ON fades it where it meets opaque things.
Shader "Legacy Shaders/Particles/Additive" {
  Properties {
    _TintColor ("Tint, doubled", Color) = (0.5, 0.5, 0.5, 0.5)
    _MainTex ("Texture", 2D) = "white" {}
    _InvFade ("Softness, inverted", Range(0.01, 3)) = 1
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend SrcAlpha One
      ColorMask RGB
      Cull Off
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #pragma multi_compile_particles
      float4 _TintColor;
      #define TINT (2 * _TintColor)
      #define VERTEX_COLOR
      #define FOG_COLOR float4(0, 0, 0, 0)
      #define FINISH(c) c.a = saturate(c.a);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
