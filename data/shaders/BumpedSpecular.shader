// Blinn-Phong with a normal map.
Shader "Legacy Shaders/Bumped Specular" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    _BumpScale ("Normal strength", Float) = 1
    _SpecColor ("Specular colour", Color) = (0.5, 0.5, 0.5, 1)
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
    Pass {
      Name "FORWARD"
      Tags { "LightMode" = "ForwardAdd" }
      Blend One One
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #pragma multi_compile_fwdadd
      #define _NORMALMAP
      #define SPECULAR
      #include "ImpastoLit.cginc"
      ENDCG
    }
  }
  Fallback "Legacy Shaders/VertexLit"
}
