// An opaque texture.
Shader "Unlit/Texture" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    Pass {
      Name "UNLIT"
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #define FINISH(c) c.a = 1;
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
