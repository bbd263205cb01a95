// Shells of fur: a geometry shader repeats each triangle further and further out, and the fragment
// shader cuts away all but the strands.
Shader "Gallery/Fur" {
  Properties {
    _Color ("Colour", Color) = (0.95, 0.6, 0.25, 1)
    _Length ("Length", Float) = 0.16
    [IntRange] _Shells ("Shells", Range(1, 24)) = 24
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex keep
      #pragma geometry repeat
      #pragma fragment paint
      #include "UnityCG.cginc"

      float4 _Color;
      float _Length, _Shells;
      struct Shell { float4 position : SV_POSITION; float2 uv : TEXCOORD0; float height : TEXCOORD1; float light : TEXCOORD2; };

      appdata_base keep(appdata_base v) { return v; }

      [maxvertexcount(72)]
      void repeat(triangle appdata_base corners[3], inout TriangleStream<Shell> stream) {
        for (int shell = 0; shell < _Shells; ++shell) {
          for (int i = 0; i < 3; ++i) {
            Shell o;
            o.height = shell / _Shells;
            o.position = UnityObjectToClipPos(corners[i].vertex.xyz + corners[i].normal * o.height * _Length);
            o.uv = corners[i].texcoord.xy;
            o.light = 0.6 + 0.4 * dot(UnityObjectToWorldNormal(corners[i].normal), _WorldSpaceLightPos0.xyz);
            stream.Append(o);
          }
          stream.RestartStrip();
        }
      }

      float4 paint(Shell i) : SV_Target {
        float2 from_strand = frac(i.uv * float2(72, 36)) - 0.5;
        clip(0.75 * (1 - i.height) - length(from_strand));
        return float4(_Color.rgb * i.light * (0.35 + 0.8 * i.height), 1);
      }
      ENDCG
    }
  }
}
