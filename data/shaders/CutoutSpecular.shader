// Blinn-Phong, cut out.
Shader "Legacy Shaders/Transparent/Cutout/Specular" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _SpecColor ("Specular colour", Color) = (0.5, 0.5, 0.5, 1)
    _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
    Pass {
      Name "FORWARD"
      Tags { "LightMode" = "ForwardBase" }
      ColorMask RGB
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #pragma multi_compile_fwdbase
      #pragma multi_compile _ IMPASTO_FLAT_AMBIENT
      #define _ALPHATEST_ON
      #define SPECULAR
      #include "ImpastoLit.cginc"
      ENDCG
    }
    Pass {
      Name "FORWARD"
      Tags { "LightMode" = "ForwardAdd" }
      ColorMask RGB
      Blend One One
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #pragma multi_compile_fwdadd
      #define _ALPHATEST_ON
      #define SPECULAR
      #include "ImpastoLit.cginc"
      ENDCG
    }
  }
  Fallback "Legacy Shaders/Transparent/Cutout/VertexLit"
}
