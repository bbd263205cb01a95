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
      #pragma multi_compile_fog
      #include "UnityCG.cginc"

      struct Varyings { float4 pos : SV_POSITION; UNITY_FOG_COORDS(0) };

      Varyings vert(float4 vertex : POSITION) {
        Varyings o;
        o.pos = UnityObjectToClipPos(vertex);
        UNITY_TRANSFER_FOG(o, o.pos);
        return o;
      }

      float4 _Color;

      float4 frag(Varyings i) : SV_Target {
        float4 color = float4(_Color.rgb, 1);
        UNITY_APPLY_FOG(i.fogCoord, color);
        return color;
      }
      ENDCG
    }
  }
}
