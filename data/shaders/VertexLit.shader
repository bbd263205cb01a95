// Lambert from the main light. Unlike Unity's, it lights each pixel.
Shader "Legacy Shaders/VertexLit" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    Pass {
      Name "FORWARD"
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fwdbase
      #include "ImpastoLit.cginc"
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
