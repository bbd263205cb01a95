// A user-interface panel, with the stencil properties that masks set.
Shader "UI/Default" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
    _Color ("Colour", Color) = (1, 1, 1, 1)
    [Enum(UnityEngine.Rendering.CompareFunction)] _StencilComp ("Stencil comparison", Float) = 8
    _Stencil ("Stencil reference", Float) = 0
    [Enum(UnityEngine.Rendering.StencilOp)] _StencilOp ("Stencil operation", Float) = 0
    _StencilWriteMask ("Stencil write mask", Float) = 255
    _StencilReadMask ("Stencil read mask", Float) = 255
    _ColorMask ("Colour mask", Float) = 15
    _ClipRect ("Clip rectangle, with UNITY_UI_CLIP_RECT", Vector) = (-32767, -32767, 32767, 32767)
    [Toggle(UNITY_UI_ALPHACLIP)] _UseUIAlphaClip ("Discard clear texels", Float) = 0
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Stencil {
        Ref [_Stencil]
        Comp [_StencilComp]
        Pass [_StencilOp]
        ReadMask [_StencilReadMask]
        WriteMask [_StencilWriteMask]
      }
      Blend One OneMinusSrcAlpha
      ColorMask [_ColorMask]
      Cull Off
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_local _ UNITY_UI_CLIP_RECT
      #pragma multi_compile_local _ UNITY_UI_ALPHACLIP
      #include "UnityUI.cginc"
      float4 _Color, _ClipRect;

      float4 finish(float4 color, float2 place) {
      #ifdef UNITY_UI_CLIP_RECT
        color.a *= UnityGet2DClipping(place, _ClipRect);
      #endif
      #ifdef UNITY_UI_ALPHACLIP
        clip(color.a - 0.001);
      #endif
        return float4(color.rgb * color.a, color.a);
      }

      #define TINT _Color
      #define VERTEX_COLOR
      #define FINISH(c) c = finish(c, i.local);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
