// Each triangle of the ground grows blades in a geometry shader: one for each instance.
Shader "Gallery/Grass" {
  Properties {
    _Root ("Root", Color) = (0.05, 0.2, 0.05, 1)
    _Tip ("Tip", Color) = (0.55, 0.8, 0.25, 1)
    _Height ("Height", Float) = 0.9
    _Width ("Width", Float) = 0.04
  }
  SubShader {
    Cull Off
    Pass {
      CGPROGRAM
      #pragma vertex place
      #pragma geometry grow
      #pragma fragment paint
      #include "UnityCG.cginc"
      #define BLADES 24
      #define JOINTS 3

      float4 _Root, _Tip;
      float _Height, _Width;
      struct Ground { float3 world : TEXCOORD0; };
      struct Blade { float4 position : SV_POSITION; float3 color : COLOR; };

      Ground place(float4 vertex : POSITION) {
        Ground o = {mul(unity_ObjectToWorld, vertex).xyz};
        return o;
      }

      // In integers, so that every driver grows the same field.
      float4 dice(uint seed) {
        uint4 bits = (seed * 4 + uint4(1, 2, 3, 4)) * 2654435761u;
        bits = (bits ^ bits >> 15) * 2246822519u;
        return ((bits ^ bits >> 13) >> 16) / 65536.0;
      }

      [instance(BLADES)]
      [maxvertexcount(2 * JOINTS + 1)]
      void grow(triangle Ground corners[3], uint triangle_id : SV_PrimitiveID, uint blade : SV_GSInstanceID,
                inout TriangleStream<Blade> stream) {
        float4 roll = dice(triangle_id * BLADES + blade);
        float2 spot = roll.x + roll.y > 1 ? 1 - roll.xy : roll.xy;
        float3 root = corners[0].world + spot.x * (corners[1].world - corners[0].world) + spot.y * (corners[2].world - corners[0].world);
        float3 side = normalize(float3(1, 0, roll.z * 4 - 2)) * _Width;
        float3 lean = float3(roll.z - 0.4 + 0.2 * sin(_Time.y * 2 + root.x), 0, roll.w - 0.5) * 0.7;
        [unroll] for (int i = 0; i <= 2 * JOINTS; ++i) {
          float up = i / 2 / (float)JOINTS;
          float3 spine = (float3(0, 1, 0) + lean * up) * up * _Height * (0.6 + 0.4 * roll.w);
          Blade o;
          o.position = UnityWorldToClipPos(root + spine + side * (1 - up * up) * (i % 2 * 2 - 1));
          o.color = lerp(_Root.rgb, _Tip.rgb * (0.7 + 0.3 * roll.z), up);
          stream.Append(o);
        }
      }

      float4 paint(Blade i) : SV_Target { return float4(i.color, 1); }
      ENDCG
    }
  }
}
