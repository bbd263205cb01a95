// Three ways to turn N dot L into light, with a Blinn-Phong highlight under a mask.
Shader "Gallery/Lighting" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    [KeywordEnum(Lambert, HalfLambert, Ramp)] _Diffuse ("Diffuse", Float) = 0
    _Ramp ("Ramp", 2D) = "white" {}
    _Mask ("Specular mask", 2D) = "white" {}
    _Shine ("Highlight", Range(0, 1)) = 0.6
    _Gloss ("Gloss", Range(1, 256)) = 12
  }
  SubShader {
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment shade
      #pragma multi_compile _DIFFUSE_LAMBERT _DIFFUSE_HALFLAMBERT _DIFFUSE_RAMP
      #include "Gallery.cginc"
      sampler2D _Ramp, _Mask;
      float _Shine, _Gloss;
      float4 shade(Varyings i) : SV_Target {
        float wrapped = facing_light(i.normal) / 2 + 0.5;
      #if _DIFFUSE_LAMBERT
        float3 light = saturate(facing_light(i.normal));
      #elif _DIFFUSE_HALFLAMBERT
        float3 light = wrapped;
      #else
        float3 light = tex2D(_Ramp, wrapped.xx).rgb;
      #endif
        float3 halfway = normalize(normalize(i.toViewer) + _WorldSpaceLightPos0.xyz);
        float highlight = pow(saturate(dot(normalize(i.normal), halfway)), _Gloss) * tex2D(_Mask, i.uv * 3).r;
        return float4((_Color.rgb * light + highlight * _Shine) * _LightColor0.rgb, 1);
      }
      ENDCG
    }
  }
}
