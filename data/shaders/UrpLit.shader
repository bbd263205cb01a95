// URP's physically based shader. Detail maps, height maps and the clear coat are not drawn.
Shader "Universal Render Pipeline/Lit" {
  Properties {
    _BaseMap ("Base map", 2D) = "white" {}
    _BaseColor ("Colour", Color) = (1, 1, 1, 1)
    _Smoothness ("Smoothness", Range(0, 1)) = 0.5
    _Metallic ("Metallic", Range(0, 1)) = 0
    _SpecColor ("Specular", Color) = (0.2, 0.2, 0.2, 1)
    [ToggleOff(_RECEIVE_SHADOWS_OFF)] _ReceiveShadows ("Receive shadows", Float) = 1
    [ToggleUI] _BlendModePreserveSpecular ("Preserve specular", Float) = 1
    [Enum(Specular, 0, Metallic, 1)] _WorkflowMode ("Workflow", Float) = 1
    _MetallicGlossMap ("Metallic map", 2D) = "white" {}
    _SpecGlossMap ("Specular map", 2D) = "white" {}
    _OcclusionMap ("Occlusion map", 2D) = "white" {}
    _OcclusionStrength ("Its strength", Range(0, 1)) = 1
    _BumpMap ("Normal map", 2D) = "bump" {}
    _BumpScale ("Its scale", Float) = 1
    _EmissionMap ("Emission map", 2D) = "white" {}
    [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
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
      Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
      ZWrite [_ZWrite]
      AlphaToMask [_AlphaToMask]
      Cull [_Cull]
      HLSLPROGRAM
      #pragma vertex LitPassVertex
      #pragma fragment LitPassFragment
      #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
      #pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS
      #pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
      #pragma shader_feature _RECEIVE_SHADOWS_OFF
      #pragma multi_compile_fog
      #pragma shader_feature _ALPHATEST_ON
      #pragma shader_feature _ _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
      #pragma shader_feature _NORMALMAP
      #pragma shader_feature _EMISSION
      #pragma shader_feature _OCCLUSIONMAP
      #pragma shader_feature _METALLICSPECGLOSSMAP
      #pragma shader_feature _SPECULAR_SETUP
      #pragma shader_feature _SPECULARHIGHLIGHTS_OFF
      #pragma shader_feature _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
      #include "universal/LitInput.hlsl"
      #include "universal/LitForwardPass.hlsl"
      ENDHLSL
    }
    Pass {
      Name "ShadowCaster"
      Tags { "LightMode" = "ShadowCaster" }
      Cull [_Cull]
      ColorMask 0
      HLSLPROGRAM
      #pragma vertex ShadowPassVertex
      #pragma fragment ShadowPassFragment
      #pragma shader_feature _ALPHATEST_ON
      #pragma shader_feature _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
      #pragma shader_feature _GLOSSINESS_FROM_BASE_ALPHA
      #include "universal/LitInput.hlsl"
      #include "universal/ShadowCasterPass.hlsl"
      ENDHLSL
    }
    Pass {
      Name "DepthOnly"
      Tags { "LightMode" = "DepthOnly" }
      Cull [_Cull]
      ColorMask 0
      HLSLPROGRAM
      #pragma vertex DepthOnlyVertex
      #pragma fragment DepthOnlyFragment
      #pragma shader_feature _ALPHATEST_ON
      #pragma shader_feature _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
      #pragma shader_feature _GLOSSINESS_FROM_BASE_ALPHA
      #include "universal/LitInput.hlsl"
      #include "universal/DepthOnlyPass.hlsl"
      ENDHLSL
    }
    Pass {
      Name "DepthNormals"
      Tags { "LightMode" = "DepthNormals" }
      Cull [_Cull]
      HLSLPROGRAM
      #pragma vertex DepthNormalsVertex
      #pragma fragment DepthNormalsFragment
      #pragma shader_feature _ALPHATEST_ON
      #pragma shader_feature _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
      #pragma shader_feature _GLOSSINESS_FROM_BASE_ALPHA
      #include "universal/LitInput.hlsl"
      #include "universal/DepthNormalsPass.hlsl"
      ENDHLSL
    }
    Pass {
      Name "Universal2D"
      Tags { "LightMode" = "Universal2D" }
      Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
      ZWrite [_ZWrite]
      Cull [_Cull]
      HLSLPROGRAM
      #pragma vertex UnlitPassVertex
      #pragma fragment UnlitPassFragment
      #pragma shader_feature _ALPHATEST_ON
      #pragma shader_feature _ _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
      #include "universal/LitInput.hlsl"
      #include "universal/UnlitForwardPass.hlsl"
      ENDHLSL
    }
    // These are never drawn. They are here for UsePass to name.
    Pass { Name "GBuffer" Tags { "LightMode" = "UniversalGBuffer" } }
    Pass { Name "Meta" Tags { "LightMode" = "Meta" } }
    Pass { Name "MotionVectors" Tags { "LightMode" = "MotionVectors" } }
  }
}
