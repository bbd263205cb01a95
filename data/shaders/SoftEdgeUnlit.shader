// Draws what is above the cutoff as solid, and then blends the rest.
Shader "Legacy Shaders/Transparent/Cutout/Soft Edge Unlit" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 0.9)) = 0.5
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
    Cull Off
    Pass {
      AlphaTest GEqual [_Cutoff]
      SetTexture [_MainTex] { constantColor [_Color] combine texture * constant }
    }
    Pass {
      ZWrite Off
      Blend SrcAlpha OneMinusSrcAlpha
      AlphaTest Less [_Cutoff]
      SetTexture [_MainTex] { constantColor [_Color] combine texture * constant }
    }
  }
}
