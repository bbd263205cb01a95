// Tessellates each triangle, and lifts the new points by a height map.
Shader "Gallery/Displaced" {
  Properties {
    _Heights ("Heights", 2D) = "black" {}
    _Lift ("Lift", Float) = 2.5
    _Factor ("Tessellation factor", Range(1, 64)) = 7
  }
  SubShader {
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex keep
      #pragma hull corner
      #pragma domain lift
      #pragma fragment paint
      #include "UnityCG.cginc"

      sampler2D _Heights;
      float4 _Heights_ST;
      float _Lift, _Factor;
      struct Corner { float4 vertex : INTERNALTESSPOS; float3 normal : NORMAL; float2 uv : TEXCOORD0; };
      struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
      struct Land { float4 position : SV_POSITION; float3 world : TEXCOORD0; float height : TEXCOORD1; };

      Corner keep(appdata_base v) {
        Corner o = {v.vertex, v.normal, TRANSFORM_TEX(v.texcoord, _Heights)};
        return o;
      }

      Factors factors(InputPatch<Corner, 3> corners) {
        Factors o = {{_Factor, _Factor, _Factor}, _Factor};
        return o;
      }

      [domain("tri")]
      [partitioning("fractional_odd")]
      [outputtopology("triangle_cw")]
      [outputcontrolpoints(3)]
      [patchconstantfunc("factors")]
      Corner corner(InputPatch<Corner, 3> corners, uint index : SV_OutputControlPointID) { return corners[index]; }

      #define MIX(member) (corners[0].member * weights.x + corners[1].member * weights.y + corners[2].member * weights.z)

      [domain("tri")]
      Land lift(Factors unused, const OutputPatch<Corner, 3> corners, float3 weights : SV_DomainLocation) {
        Land o;
        o.height = tex2Dlod(_Heights, float4(MIX(uv), 0, 0)).r;
        o.world = mul(unity_ObjectToWorld, float4(MIX(vertex).xyz + MIX(normal) * (o.height - 0.5) * _Lift, 1)).xyz;
        o.position = UnityWorldToClipPos(o.world);
        return o;
      }

      // Each triangle is lit flat, so that it shows.
      float4 paint(Land i) : SV_Target {
        float3 normal = normalize(cross(ddy(i.world), ddx(i.world)));
        float3 color = lerp(float3(0.2, 0.45, 0.3), float3(1, 0.9, 0.75), i.height);
        return float4(color * (0.3 + 0.7 * saturate(dot(normal, _WorldSpaceLightPos0.xyz))), 1);
      }
      ENDCG
    }
  }
}
