// Lambert, cut out.
Shader "Legacy Shaders/Transparent/Cutout/Diffuse" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
    UsePass "Legacy Shaders/Transparent/Cutout/VertexLit/FORWARD"
    Pass {
      Name "FORWARD_DELTA"
      Tags { "LightMode" = "ForwardAdd" }
      Blend One One
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fwdadd
      #define _ALPHATEST_ON
      #include "ImpastoLit.cginc"
      ENDCG
    }
  }
  Fallback "Legacy Shaders/Transparent/Cutout/VertexLit"
}
