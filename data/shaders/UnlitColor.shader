// One opaque colour.
Shader "Unlit/Color" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    Pass {
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      float4 _Color;
      float4 vert(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
      float4 frag() : SV_Target { return float4(_Color.rgb, 1); }
      ENDCG
    }
  }
}
