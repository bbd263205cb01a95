// Unity's passes and state, with approximate colours. _Mode sets the hidden state and the queue.
Shader "Standard" {
  Properties {
    [Enum(Opaque, 0, Cutout, 1, Fade, 2, Transparent, 3)] _Mode ("Rendering mode", Float) = 0
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    _Glossiness ("Smoothness", Range(0, 1)) = 0.5
    [Gamma] _Metallic ("Metallic", Range(0, 1)) = 0
    _MetalRoughMap ("Roughness in green, metallic in blue", 2D) = "white" {}
    _MetallicGlossMap ("Metallic in red, smoothness in alpha", 2D) = "white" {}
    [Toggle(_SPECULARSETUP)] _SpecularSetup ("A specular colour in place of metallic", Float) = 0
    _SpecColor ("Specular", Color) = (0.2, 0.2, 0.2, 1)
    _SpecGlossMap ("Specular, with smoothness in alpha", 2D) = "white" {}
    _GlossMapScale ("Scale of a map's smoothness", Range(0, 1)) = 1
    [HideInInspector] _SpecMapScale ("Scale of a map's specular", Color) = (1, 1, 1, 1)
    _OcclusionMap ("Occlusion", 2D) = "white" {}
    _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
    [HideInInspector] _OcclusionChannel ("The channel that holds occlusion", Vector) = (0, 1, 0, 0)
    [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    _BumpScale ("Normal strength", Float) = 1
    _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
    _EmissionMap ("Emission map", 2D) = "white" {}
    [Toggle(_UNLIT)] _Unlit ("Unlit", Float) = 0
    [Toggle(_VERTEXCOLORS)] _VertexColors ("Linear vertex colours", Float) = 0
    [HideInInspector] [Toggle(_MAPUVS)] _MapUvs ("Maps take UV sets 4 to 7", Float) = 0
    [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
    [HideInInspector] _SrcBlend ("Source factor", Float) = 1
    [HideInInspector] _DstBlend ("Destination factor", Float) = 0
    [HideInInspector] _ZWrite ("Depth write", Float) = 1
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    Cull [_Cull]
    CGINCLUDE
    #pragma shader_feature _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON
    ENDCG
    Pass {
      Name "FORWARD"
      Tags { "LightMode" = "ForwardBase" }
      Blend [_SrcBlend] [_DstBlend]
      ZWrite [_ZWrite]
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #pragma multi_compile_fwdbase
      #pragma multi_compile _ IMPASTO_FLAT_AMBIENT
      #pragma shader_feature _NORMALMAP
      #pragma shader_feature _EMISSIONMAP
      #pragma shader_feature _ _METALROUGHMAP _METALLICGLOSSMAP _SPECGLOSSMAP
      #pragma shader_feature _OCCLUSIONMAP
      #pragma shader_feature _SPECULARSETUP
      #pragma shader_feature _MAPUVS
      #pragma shader_feature _UNLIT
      #pragma shader_feature _VERTEXCOLORS
      #define STANDARD
      #include "ImpastoLit.cginc"
      ENDCG
    }
    Pass {
      Name "FORWARD_DELTA"
      Tags { "LightMode" = "ForwardAdd" }
      Blend [_SrcBlend] One
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #pragma multi_compile_fwdadd_fullshadows
      #pragma shader_feature _NORMALMAP
      #pragma shader_feature _EMISSIONMAP
      #pragma shader_feature _ _METALROUGHMAP _METALLICGLOSSMAP _SPECGLOSSMAP
      #pragma shader_feature _OCCLUSIONMAP
      #pragma shader_feature _SPECULARSETUP
      #pragma shader_feature _MAPUVS
      #pragma shader_feature _UNLIT
      #pragma shader_feature _VERTEXCOLORS
      #define STANDARD
      #include "ImpastoLit.cginc"
      ENDCG
    }
    Pass {
      Name "ShadowCaster"
      Tags { "LightMode" = "ShadowCaster" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "ImpastoCaster.cginc"
      ENDCG
    }
  }
}
