// Blinn-Phong with a normal map, in one pass: further lights are never pixel lights.
Shader "Mobile/Bumped Specular" {
  Properties {
    _Color ("Colour; Unity's has none", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    _BumpScale ("Normal strength", Float) = 1
    _SpecColor ("Specular colour; Unity's has none", Color) = (1, 1, 1, 1)
    _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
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
      #define SPECULAR
      #include "ImpastoLit.cginc"
      ENDCG
    }
  }
  Fallback "Mobile/VertexLit"
}
