// Adds discs of light about the middle of a quad, each a sixteenth smaller than the last.
Shader "Gallery/Glow" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Discs ("Discs", Float) = 1
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      Blend One One
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment glow
      #include "Gallery.cginc"
      float _Discs;
      float4 glow(Varyings i) : SV_Target {
        float sum = 0;
        for (int disc = 0; disc < _Discs; ++disc) sum += saturate(1 - length(i.uv * 2 - 1) / (1 - disc / 16.0));
        return _Color * sum;
      }
      ENDCG
    }
  }
}
