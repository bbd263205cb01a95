// Shows a copy of the screen, shifted by the normal.
Shader "Gallery/Refraction" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Bend ("Bend", Float) = 0.08
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    GrabPass { }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment bend
      #include "Gallery.cginc"
      sampler2D _GrabTexture;
      float _Bend;
      float4 bend(Varyings i) : SV_Target {
        float2 shift = mul((float3x3)UNITY_MATRIX_V, normalize(i.normal)).xy * _Bend;
        return tex2D(_GrabTexture, i.screen.xy / i.screen.w - shift) * _Color;
      }
      ENDCG
    }
  }
}
