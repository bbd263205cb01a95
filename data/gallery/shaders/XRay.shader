// First the parts that something hides, in one colour; then the rest as usual.
Shader "Gallery/XRay" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Hidden ("Hidden colour", Color) = (0.2, 1, 1, 1)
    [Enum(Off, 0, On, 1)] _ZWrite ("Depth write", Float) = 0
    [Enum(UnityEngine.Rendering.CompareFunction)] _ZTest ("Depth test", Float) = 4
  }
  SubShader {
    Tags { "Queue" = "Geometry+1" }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      ZTest Greater
      ZWrite [_ZWrite]
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment hidden
      #include "Gallery.cginc"
      float4 _Hidden;
      float4 hidden() : SV_Target { return _Hidden; }
      ENDCG
    }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      ZTest [_ZTest]
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment lit
      #include "Gallery.cginc"
      ENDCG
    }
  }
}
