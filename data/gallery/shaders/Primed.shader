// Lays down depth first, so that only the nearest surface blends.
Shader "Gallery/Primed" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass { ColorMask 0 }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      Blend SrcAlpha OneMinusSrcAlpha
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment lit
      #include "Gallery.cginc"
      ENDCG
    }
  }
}
