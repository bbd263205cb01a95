// One blended pass.
Shader "Gallery/Transparent" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    [Enum(Off, 0, On, 1)] _ZWrite ("Depth write", Float) = 0
    [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      Blend SrcAlpha OneMinusSrcAlpha
      ZWrite [_ZWrite]
      Cull [_Cull]
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment lit
      #include "Gallery.cginc"
      ENDCG
    }
  }
}
