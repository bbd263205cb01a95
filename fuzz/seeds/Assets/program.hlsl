#pragma geometry geom
#define JOIN(a, b) a##b
#define SUM(...) dot(float3(__VA_ARGS__), 1)
#if defined(JOIN) && (2 << 1) > 3
typedef half3 Color;
#else
#error never
#endif
cbuffer Values : register(b0) { float4x4 m; int n; bool2 flags; };
Texture2D<float4> t; SamplerState samplert; sampler2D old;
static const float2 kTaps[] = {1, 2, {3, 4}};
namespace a { static uint count = 0x1Fu; }
struct V { float4 p : SV_Position; nointerpolation int i : A; float2 uv[2] : TEXCOORD0; };
struct S { sampler2D s; float k; float get(float2 at = 0.5) { return tex2D(s, at).r * k++; } };
void split(inout float2 x, out int y) { static float last = 1; y = last *= x.x; x.yx += 1; }
V vert(float4 p : POSITION, uint id : SV_VertexID) { V v = (V)0; v.p = mul(m, p); v.i = id % 3; return v; }
[maxvertexcount(3)]
void geom(triangle V c[3], inout TriangleStream<V> o) { for (int i = 0; i < 3; i++) o.Append(c[i]); o.RestartStrip(); }
float4 frag(V v, out float d : SV_Depth) : SV_Target {
  S s = {old, 2.f};
  Color JOIN(c, 1) = t.Sample(samplert, v.uv[n], int2(1, 0));
  float2x3 q = (float2x3)m;
  [unroll(2)] for (int i = 0; i < n; ++i) { if (i & 1) continue; split((float2)c1, v.i); }
  do { q._m01_21 -= flags ? kTaps[i] : ddx(q[1]).xy; } while (--a::count > 9 || any(q));
  switch (v.i) { case 1: discard; break; default: clip(c1 - s.get()); }
  d = saturate(SUM(1, q[0].zz));
  return float4(lerp(c1, transpose(q)[2].xyx, 0.5), !i);
}
