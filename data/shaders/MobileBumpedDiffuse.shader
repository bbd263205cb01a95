// Lambert with a normal map, in one pass: further lights are never pixel lights.
Shader "Mobile/Bumped Diffuse" {
  Properties {
    _Color ("Colour; Unity's has none", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    _BumpScale ("Normal strength", Float) = 1
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    Pass {
      Name "FORWARD"
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #pragma multi_compile_fwdbase
      #pragma multi_compile _ IMPASTO_FLAT_AMBIENT
      #define _NORMALMAP
      #include "ImpastoLit.cginc"
      ENDCG
    }
  }
  Fallback "Mobile/VertexLit"
}
