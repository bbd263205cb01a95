// Lit at each vertex, and cut out.
Shader "Legacy Shaders/Transparent/Cutout/VertexLit" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _SpecColor ("Specular colour", Color) = (1, 1, 1, 1)
    _Shininess ("Shininess", Range(0.01, 1)) = 0.7
    _Emission ("Emission", Color) = (0, 0, 0, 0)
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
    Pass {
      Tags { "LightMode" = "Vertex" }
      ColorMask RGB
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #define _ALPHATEST_ON
      #include "ImpastoVertexLit.cginc"
      ENDCG
    }
    Pass {
      Name "CASTER"
      Tags { "LightMode" = "ShadowCaster" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #define _ALPHATEST_ON
      #include "ImpastoCaster.cginc"
      ENDCG
    }
  }
}
