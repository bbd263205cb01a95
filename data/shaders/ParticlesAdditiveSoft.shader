// Adds less where the screen is bright already.
Shader "Legacy Shaders/Particles/Additive (Soft)" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
    _InvFade ("Softness, inverted", Range(0.01, 3)) = 1
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend One OneMinusSrcColor
      ColorMask RGB
      Cull Off
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_particles
      #pragma multi_compile_fog
      #define FOG_COLOR float4(0, 0, 0, 0)
      #define VERTEX_COLOR
      #define FINISH(c) c.rgb *= c.a;
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
