// Lambert from the main light, blended. Unlike Unity's, it lights each pixel.
Shader "Legacy Shaders/Transparent/VertexLit" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Name "FORWARD"
      Tags { "LightMode" = "ForwardBase" }
      Blend SrcAlpha OneMinusSrcAlpha
      ColorMask RGB
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fwdbase
      #define _ALPHABLEND_ON
      #include "ImpastoLit.cginc"
      ENDCG
    }
  }
}
