// A SpriteMask: it changes the stencil where its sprite is solid enough, and draws no colour.
Shader "Sprites/Mask" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.2
    [Enum(UnityEngine.Rendering.StencilOp)] _StencilOp ("Stencil operation", Float) = 3
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Stencil { Pass [_StencilOp] }
      ColorMask 0
      Cull Off
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      float _Cutoff;
      #define FINISH(c) clip(c.a - _Cutoff);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
