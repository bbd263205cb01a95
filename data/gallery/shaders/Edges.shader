// Draws lines where depth or normal changes, over whatever its quad covers.
Shader "Gallery/Edges" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "Queue" = "Overlay" }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      Blend SrcAlpha OneMinusSrcAlpha
      ZTest Always
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment edges
      #include "Gallery.cginc"
      sampler2D _CameraDepthNormalsTexture;
      float4 _CameraDepthNormalsTexture_TexelSize;
      float4 surface_at(float2 uv, float2 pixels) {
        float4 found;
        DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, uv + pixels * _CameraDepthNormalsTexture_TexelSize.xy), found.w, found.xyz);
        return found * float4(1, 1, 1, 30);
      }
      float4 edges(Varyings i) : SV_Target {
        float2 uv = i.screen.xy / i.screen.w;
        float change = distance(surface_at(uv, 1), surface_at(uv, -1)) +
                       distance(surface_at(uv, float2(1, -1)), surface_at(uv, float2(-1, 1)));
        return float4(_Color.rgb, change > 0.8);
      }
      ENDCG
    }
  }
}
