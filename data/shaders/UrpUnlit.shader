// URP's unlit shader. It casts no shadow.
Shader "Universal Render Pipeline/Unlit" {
  Properties {
    _BaseMap ("Base map", 2D) = "white" {}
    _BaseColor ("Colour", Color) = (1, 1, 1, 1)
    _Cutoff ("Alpha clip threshold", Range(0, 1)) = 0.5
    [Enum(Opaque, 0, Transparent, 1)] _Surface ("Surface type", Float) = 0
    [Enum(Alpha, 0, Premultiply, 1, Additive, 2, Multiply, 3)] _Blend ("Blending mode", Float) = 0
    [ToggleUI] _AlphaClip ("Alpha clipping", Float) = 0
    [Enum(Both, 0, Back, 1, Front, 2)] _Cull ("Render face", Float) = 2
    _QueueOffset ("Sorting priority", Float) = 0
    [HideInInspector] _SrcBlend ("", Float) = 1
    [HideInInspector] _DstBlend ("", Float) = 0
    [HideInInspector] _SrcBlendAlpha ("", Float) = 1
    [HideInInspector] _DstBlendAlpha ("", Float) = 0
    [HideInInspector] _ZWrite ("", Float) = 1
    [HideInInspector] _AlphaToMask ("", Float) = 0
  }
  SubShader {
    Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }
    Pass {
      Name "Unlit"
      Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
      ZWrite [_ZWrite]
      AlphaToMask [_AlphaToMask]
      Cull [_Cull]
      HLSLPROGRAM
      #pragma vertex UnlitPassVertex
      #pragma fragment UnlitPassFragment
      #pragma multi_compile_fog
      #pragma shader_feature _ALPHATEST_ON
      #pragma shader_feature _ _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
      #include "universal/LitInput.hlsl"
      #include "universal/UnlitForwardPass.hlsl"
      ENDHLSL
    }
    UsePass "Universal Render Pipeline/Lit/DepthOnly"
    UsePass "Universal Render Pipeline/Lit/DepthNormals"
    UsePass "Universal Render Pipeline/Lit/Meta"
  }
}
