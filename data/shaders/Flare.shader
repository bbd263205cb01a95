// Adds its texture over everything.
Shader "FX/Flare" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend One One
      Cull Off
      ZWrite Off
      ZTest Always
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #define VERTEX_COLOR
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
