// URP's lit shader for sprites. From URP 17 it has no depth test.
Shader "Universal Render Pipeline/2D/Sprite-Lit-Default" {
  Properties {
    _MainTex ("Sprite", 2D) = "white" {}
    [HideInInspector] _Color ("Tint", Color) = (1, 1, 1, 1)
    [ToggleUI] _ZWrite ("Write depth", Float) = 0
    [HideInInspector] _ZTest ("", Float) = 8
  }
  SubShader {
    Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" "RenderType" = "Transparent" }
    Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha
    Cull Off
    ZWrite [_ZWrite]
    ZTest [_ZTest]
    Pass {
      Name "Sprite"
      Tags { "LightMode" = "Universal2D" }
      HLSLPROGRAM
      #pragma vertex SpriteVertex
      #pragma fragment LitFragment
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
