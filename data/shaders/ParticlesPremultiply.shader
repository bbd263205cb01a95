// For a texture whose colours are multiplied by its alpha already.
Shader "Legacy Shaders/Particles/Alpha Blended Premultiply" {
  Properties {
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
      #define VERTEX_COLOR
      #define FINISH(c) c *= i.color.a;
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
