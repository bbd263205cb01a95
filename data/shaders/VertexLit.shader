// Lit at each vertex.
Shader "Legacy Shaders/VertexLit" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _SpecColor ("Specular colour", Color) = (1, 1, 1, 1)
    _Shininess ("Shininess", Range(0.01, 1)) = 0.7
    _Emission ("Emission", Color) = (0, 0, 0, 0)
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    Pass {
      Tags { "LightMode" = "Vertex" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #include "ImpastoVertexLit.cginc"
      ENDCG
    }
    Pass {
      Name "ShadowCaster"
      Tags { "LightMode" = "ShadowCaster" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "ImpastoCaster.cginc"
      ENDCG
    }
  }
}
