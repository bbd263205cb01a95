// Stands in for the graph that URP gives materials from Maya and 3ds Max, without its other maps.
Shader "Universal Render Pipeline/Autodesk Interactive/AutodeskInteractive" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Colour map", 2D) = "white" {}
    [ToggleUI] _UseColorMap ("Use it", Float) = 0
    _Metallic ("Metallic", Range(0, 1)) = 0
    _Glossiness ("Roughness", Range(0, 1)) = 0.5
    [HideInInspector] _Cull ("", Float) = 2
  }
  SubShader {
    Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }
    Pass {
      Name "ForwardLit"
      Tags { "LightMode" = "UniversalForward" }
      HLSLPROGRAM
      #pragma vertex LitPassVertex
      #pragma fragment LitPassFragment
      #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
      #pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS
      #pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
      #pragma multi_compile_fog
      #include "universal/SurfaceInput.hlsl"
      sampler2D _MainTex;
      float4 _Color, _MainTex_ST;
      float _UseColorMap, _Metallic, _Glossiness;
      #define _BaseMap_ST _MainTex_ST
      #define _Surface 0
      void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData surface) {
        SurfaceData made = {_UseColorMap ? tex2D(_MainTex, uv).rgb : _Color.rgb, 0, 0, 0, _Metallic,
                            1 - sqrt(_Glossiness), 0, 0, 1, 0, 0, 0, 1, 1, 0, 0};
        surface = made;
      }
      #include "universal/LitForwardPass.hlsl"
      ENDHLSL
    }
    UsePass "Universal Render Pipeline/Lit/ShadowCaster"
    UsePass "Universal Render Pipeline/Lit/DepthOnly"
    UsePass "Universal Render Pipeline/Lit/DepthNormals"
  }
}
