// Clips more of the surface as time passes, with a glowing edge.
Shader "Gallery/Dissolve" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Noise ("Noise", 2D) = "gray" {}
    _Start ("Progress at time 0", Float) = 0
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      Cull Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment dissolve
      #include "Gallery.cginc"
      sampler2D _Noise;
      float _Start;
      float4 dissolve(Varyings i) : SV_Target {
        float left = tex2D(_Noise, i.uv).r - (_Start + _Time.y / 4);
        clip(left);
        return left < 0.06 ? float4(1, 0.6, 0.1, 1) : lit(i);
      }
      ENDCG
    }
  }
}
