// Darkens or brightens what is behind it. A quarter grey changes nothing.
Shader "Legacy Shaders/Particles/Multiply (Double)" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
    _InvFade ("Softness, inverted", Range(0.01, 3)) = 1
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend DstColor SrcColor
      ColorMask RGB
      Cull Off
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_particles
      #pragma multi_compile_fog
      #define FOG_COLOR float4(0.5, 0.5, 0.5, 0.5)
      #define VERTEX_COLOR
      #define FINISH(c) c = lerp(0.5, float4(2 * c.rgb, c.a), c.a);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
