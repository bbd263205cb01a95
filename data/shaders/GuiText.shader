// A TextMesh's glyphs, which show through whatever is in front of them.
Shader "GUI/Text Shader" {
  Properties {
    _MainTex ("Glyphs, in alpha", 2D) = "white" {}
    _Color ("Colour", Color) = (1, 1, 1, 1)
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend SrcAlpha OneMinusSrcAlpha
      Cull Off
      ZTest Always
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      float4 _Color;
      #define FINISH(c) c = i.color * _Color * float4(1, 1, 1, c.a);
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
