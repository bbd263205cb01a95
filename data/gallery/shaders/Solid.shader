// An opaque surface, with its depth and stencil state open to the material.
Shader "Gallery/Solid" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    [Enum(UnityEngine.Rendering.CompareFunction)] _ZTest ("Depth test", Float) = 4
    [Enum(Off, 0, On, 1)] _ZWrite ("Depth write", Float) = 1
    [Enum(UnityEngine.Rendering.CompareFunction)] _Comp ("Stencil test", Float) = 8
    [Enum(UnityEngine.Rendering.StencilOp)] _Pass ("Stencil operation", Float) = 0
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      ZTest [_ZTest]
      ZWrite [_ZWrite]
      Stencil { Ref 1 Comp [_Comp] Pass [_Pass] }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment lit
      #include "Gallery.cginc"
      ENDCG
    }
  }
  Fallback "VertexLit"
}
