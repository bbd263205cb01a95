// The program of the built-in ShadowCaster passes.
#include "UnityStandardShadow.cginc"

void vert(VertexInput v, out float4 pos : SV_POSITION, out VertexOutputShadowCaster o) { vertShadowCaster(v, pos, o); }
float4 frag(float4 pos : SV_POSITION, VertexOutputShadowCaster i) : SV_Target { return fragShadowCaster(pos, i); }
