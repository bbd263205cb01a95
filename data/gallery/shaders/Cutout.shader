// Cuts out what is less than half opaque.
Shader "Gallery/Cutout" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      Cull [_Cull]
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment cut
      #include "Gallery.cginc"
      float4 cut(Varyings i) : SV_Target {
        clip(flat(i).a - 0.5);
        return lit(i);
      }
      ENDCG
    }
  }
}
