// A vertex animation whose caster moves too. It needs object space, so it refuses batching.
Shader "Gallery/Wave" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "DisableBatching" = "True" }
    Cull Off
    Pass {
      Name "COLOR"
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex wave
      #pragma fragment flat
      #include "Gallery.cginc"
      #include "Wave.cginc"
      ENDCG
    }
    Pass {
      Name "CASTER"
      Tags { "LightMode" = "ShadowCaster" }
      CGPROGRAM
      #pragma vertex wave
      #pragma fragment flat
      #include "Gallery.cginc"
      #include "Wave.cginc"
      ENDCG
    }
  }
}
