// A user-interface panel, with the stencil properties that masks set. As a distance field, it
// stands in for TextMeshPro's shader in a project that lacks it.
Shader "UI/Default" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
    _Color ("Colour", Color) = (1, 1, 1, 1)
    [Enum(UnityEngine.Rendering.CompareFunction)] _StencilComp ("Stencil comparison", Float) = 8
    _Stencil ("Stencil reference", Float) = 0
    [Enum(UnityEngine.Rendering.StencilOp)] _StencilOp ("Stencil operation", Float) = 0
    _StencilWriteMask ("Stencil write mask", Float) = 255
    _StencilReadMask ("Stencil read mask", Float) = 255
    [Toggle] _IsDistanceField ("The texture's alpha is a distance field", Float) = 0
    _ColorMask ("Colour mask", Float) = 15
    _ClipRect ("Clip rectangle, with UNITY_UI_CLIP_RECT", Vector) = (-32767, -32767, 32767, 32767)
    _UIMaskSoftnessX ("Width of the clip rectangle's fade", Float) = 0
    _UIMaskSoftnessY ("Height of that fade", Float) = 0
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
      ZTest [unity_GUIZTestMode]
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_local _ UNITY_UI_CLIP_RECT
      #pragma multi_compile_local _ UNITY_UI_ALPHACLIP
      #pragma shader_feature_local _ISDISTANCEFIELD_ON
      float4 _Color, _ClipRect;
      float _UIMaskSoftnessX, _UIMaskSoftnessY;

      float4 finish(float4 color, float4 tint, float2 place) {
      #ifdef _ISDISTANCEFIELD_ON
        color = float4(1, 1, 1, saturate(0.5 + (color.a - 0.5) / max(fwidth(color.a), 1e-4)));
      #endif
        color *= _Color * tint;
      #ifdef UNITY_UI_CLIP_RECT
        float2 inside = min(place - _ClipRect.xy, _ClipRect.zw - place);
        float2 fade = saturate(inside / max(float2(_UIMaskSoftnessX, _UIMaskSoftnessY) / 2, 1e-4));
        color.a *= fade.x * fade.y;
      #endif
      #ifdef UNITY_UI_ALPHACLIP
        clip(color.a - 0.001);
      #endif
        return float4(color.rgb * color.a, color.a);
      }

      #define FINISH(c) c = finish(c, i.color, i.local);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
