// Lit at each vertex, and blended.
Shader "Legacy Shaders/Transparent/VertexLit" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _SpecColor ("Specular colour", Color) = (1, 1, 1, 1)
    _Shininess ("Shininess", Range(0.01, 1)) = 0.7
    _Emission ("Emission", Color) = (0, 0, 0, 0)
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Tags { "LightMode" = "Vertex" }
      Blend SrcAlpha OneMinusSrcAlpha
      ColorMask RGB
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #define _ALPHABLEND_ON
      #include "ImpastoVertexLit.cginc"
      ENDCG
    }
  }
}
