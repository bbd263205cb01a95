// URP's unlit shader for sprites.
Shader "Universal Render Pipeline/2D/Sprite-Unlit-Default" {
  Properties {
    _MainTex ("Sprite", 2D) = "white" {}
    [HideInInspector] _Color ("Tint", Color) = (1, 1, 1, 1)
    [ToggleUI] _ZWrite ("Write depth", Float) = 0
  }
  SubShader {
    Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" "RenderType" = "Transparent" }
    Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha
    Cull Off
    ZWrite [_ZWrite]
    Pass {
      Name "Sprite"
      Tags { "LightMode" = "Universal2D" }
      HLSLPROGRAM
      #pragma vertex SpriteVertex
      #pragma fragment UnlitFragment
      #include "universal/SpriteStages.hlsl"
      ENDHLSL
    }
    Pass {
      Name "Forward"
      Tags { "LightMode" = "UniversalForward" }
      HLSLPROGRAM
      #pragma vertex SpriteVertex
      #pragma fragment UnlitFragment
      #include "universal/SpriteStages.hlsl"
      ENDHLSL
    }
  }
}
