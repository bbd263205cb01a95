// Draws the back faces, then the front faces.
Shader "Gallery/BackFirst" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Blend SrcAlpha OneMinusSrcAlpha
    ZWrite Off
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      Cull Front
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment lit
      #include "Gallery.cginc"
      ENDCG
    }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      Cull Back
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment lit
      #include "Gallery.cginc"
      ENDCG
    }
  }
}
