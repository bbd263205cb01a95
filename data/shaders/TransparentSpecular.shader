// Blinn-Phong, blended.
Shader "Legacy Shaders/Transparent/Specular" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _SpecColor ("Specular colour", Color) = (0.5, 0.5, 0.5, 1)
    _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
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
      #pragma multi_compile_fog
      #pragma multi_compile_fwdbase
      #pragma multi_compile _ IMPASTO_FLAT_AMBIENT
      #define _ALPHABLEND_ON
      #define SPECULAR
      #include "ImpastoLit.cginc"
      ENDCG
    }
    Pass {
      Name "FORWARD"
      Tags { "LightMode" = "ForwardAdd" }
      Blend SrcAlpha One
      ColorMask RGB
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #pragma multi_compile_fwdadd
      #define _ALPHABLEND_ON
      #define SPECULAR
      #include "ImpastoLit.cginc"
      ENDCG
    }
  }
  Fallback "Legacy Shaders/Transparent/VertexLit"
}
