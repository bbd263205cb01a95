// A tinted sprite, premultiplied in the shader.
Shader "Sprites/Default" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
    _Color ("Colour", Color) = (1, 1, 1, 1)
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Pass {
      Blend One OneMinusSrcAlpha
      Cull Off
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      float4 _Color;
      #define TINT _Color
      #define VERTEX_COLOR
      #define FINISH(c) c.rgb *= c.a;
      #include "ImpastoUnlit.cginc"
      ENDCG
    }
  }
}
