// A texture, blended by its alpha.
Shader "Unlit/Transparent" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend SrcAlpha OneMinusSrcAlpha
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
