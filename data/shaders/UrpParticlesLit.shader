// URP's Lit for particles. Its normal map serves only to distort.
Shader "Universal Render Pipeline/Particles/Lit" {
  Properties {
    _BaseMap ("Base map", 2D) = "white" {}
    _BaseColor ("Colour", Color) = (1, 1, 1, 1)
    _Smoothness ("Smoothness", Range(0, 1)) = 0.5
    _Metallic ("Metallic", Range(0, 1)) = 0
    _SpecColor ("Specular", Color) = (0.5, 0.5, 0.5, 0.5)
    [ToggleOff(_RECEIVE_SHADOWS_OFF)] _ReceiveShadows ("Receive shadows", Float) = 1
    [ToggleUI] _BlendModePreserveSpecular ("Preserve specular", Float) = 1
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
      Tags { "LightMode" = "UniversalForward" }
      BlendOp [_BlendOp]
      Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
      ZWrite [_ZWrite]
      AlphaToMask [_AlphaToMask]
      Cull [_Cull]
      HLSLPROGRAM
      #pragma vertex ParticleVertex
      #pragma fragment ParticleFragment
      #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
      #pragma multi_compile _ _ADDITIONAL_LIGHTS
      #pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
      #pragma shader_feature _RECEIVE_SHADOWS_OFF
      #pragma multi_compile_fog
      #pragma shader_feature _ALPHATEST_ON
      #pragma shader_feature _ _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
      #pragma shader_feature _FLIPBOOKBLENDING_ON
      #pragma shader_feature _EMISSION
      #pragma shader_feature _SOFTPARTICLES_ON
      #pragma shader_feature _FADING_ON
      #pragma shader_feature _DISTORTION_ON
      #pragma shader_feature _ _COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON
      #include "universal/ParticlesLitForwardPass.hlsl"
      ENDHLSL
    }
    UsePass "Universal Render Pipeline/Particles/Unlit/DepthOnly"
    UsePass "Universal Render Pipeline/Particles/Unlit/DepthNormals"
    UsePass "Universal Render Pipeline/Lit/Universal2D"
  }
}
