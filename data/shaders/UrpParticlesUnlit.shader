// URP's unlit shader for particles.
Shader "Universal Render Pipeline/Particles/Unlit" {
  Properties {
    _BaseMap ("Base map", 2D) = "white" {}
    _BaseColor ("Colour", Color) = (1, 1, 1, 1)
    _BumpMap ("Normal map", 2D) = "bump" {}
    _BumpScale ("Its scale", Float) = 1
    _EmissionMap ("Emission map", 2D) = "white" {}
    [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
    [HideInInspector] _BlendOp ("", Float) = 0
    _SoftParticleFadeParams ("Soft fade: start, and 1 / length", Vector) = (0, 0, 0, 0)
    _CameraFadeParams ("Camera fade: start, and 1 / length", Vector) = (0, 0, 0, 0)
    [HideInInspector] _BaseColorAddSubDiff ("", Vector) = (0, 0, 0, 0)
    _DistortionBlend ("Distortion blend", Range(0, 1)) = 0.5
    _DistortionStrengthScaled ("Distortion strength", Float) = 0.1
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
      Name "ForwardLit"
      BlendOp [_BlendOp]
      Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
      ZWrite [_ZWrite]
      AlphaToMask [_AlphaToMask]
      Cull [_Cull]
      HLSLPROGRAM
      #pragma vertex ParticleVertex
      #pragma fragment ParticleFragment
      #pragma multi_compile_fog
      #pragma shader_feature _ALPHATEST_ON
      #pragma shader_feature _ _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
      #pragma shader_feature _FLIPBOOKBLENDING_ON
      #pragma shader_feature _EMISSION
      #pragma shader_feature _SOFTPARTICLES_ON
      #pragma shader_feature _FADING_ON
      #pragma shader_feature _DISTORTION_ON
      #pragma shader_feature _ _COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON
      #include "universal/ParticleStages.hlsl"
      ENDHLSL
    }
    Pass {
      Name "DepthOnly"
      Tags { "LightMode" = "DepthOnly" }
      Cull [_Cull]
      ColorMask 0
      HLSLPROGRAM
      #pragma vertex ParticleVertex
      #pragma fragment ParticleDepth
      #pragma shader_feature _ALPHATEST_ON
      #pragma shader_feature _FLIPBOOKBLENDING_ON
      #include "universal/ParticleStages.hlsl"
      ENDHLSL
    }
    Pass {
      Name "DepthNormals"
      Tags { "LightMode" = "DepthNormals" }
      Cull [_Cull]
      HLSLPROGRAM
      #pragma vertex ParticleVertex
      #pragma fragment ParticleDepth
      #pragma shader_feature _ALPHATEST_ON
      #pragma shader_feature _FLIPBOOKBLENDING_ON
      #include "universal/ParticleStages.hlsl"
      ENDHLSL
    }
  }
}
