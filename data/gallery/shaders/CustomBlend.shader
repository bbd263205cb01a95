// Any blend, chosen by the material.
Shader "Gallery/CustomBlend" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    [Enum(UnityEngine.Rendering.BlendMode)] _Src ("Source factor", Float) = 1
    [Enum(UnityEngine.Rendering.BlendMode)] _Dst ("Destination factor", Float) = 0
    [Enum(UnityEngine.Rendering.BlendOp)] _Op ("Operation", Float) = 0
    [Toggle] _Premultiply ("Multiply by alpha", Float) = 0
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      BlendOp [_Op]
      Blend [_Src] [_Dst]
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment paint
      #pragma shader_feature _PREMULTIPLY_ON
      #include "Gallery.cginc"
      float4 paint(Varyings i) : SV_Target {
        float4 color = flat(i);
      #ifdef _PREMULTIPLY_ON
        color.rgb *= color.a;
      #endif
        return color;
      }
      ENDCG
    }
  }
}
