// A texture, cut out by its alpha.
Shader "Unlit/Transparent Cutout" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
    Pass {
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      float _Cutoff;
      #define FINISH(c) clip(c.a - _Cutoff);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
