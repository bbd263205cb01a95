// Lit at each vertex, with no highlight. Both sides cast shadows.
Shader "Mobile/VertexLit" {
  Properties {
    _Color ("Colour; Unity's has none", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    Pass {
      Tags { "LightMode" = "Vertex" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #define MATTE
      #include "ImpastoVertexLit.cginc"
      ENDCG
    }
    Pass {
      Name "ShadowCaster"
      Tags { "LightMode" = "ShadowCaster" }
      Cull Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "ImpastoCaster.cginc"
      ENDCG
    }
  }
}
