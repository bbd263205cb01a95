// Lambert from the main light, cut out. Unlike Unity's, it lights each pixel.
Shader "Legacy Shaders/Transparent/Cutout/VertexLit" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
    Pass {
      Name "FORWARD"
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fwdbase
      #define _ALPHATEST_ON
      #include "ImpastoLit.cginc"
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
