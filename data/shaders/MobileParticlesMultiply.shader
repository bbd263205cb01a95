// Unlike its namesake, it is never soft.
Shader "Mobile/Particles/Multiply" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend Zero SrcColor
      Cull Off
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #define FOG_COLOR float4(1, 1, 1, 1)
      #define VERTEX_COLOR
      #define FINISH(c) c = lerp(1, c, c.a);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
