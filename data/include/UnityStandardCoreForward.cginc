// The names by which the Standard shader's passes call their programs.
#pragma once
#include "UnityStandardCore.cginc"

VertexOutputForwardBase vertBase(VertexInput v) { return vertForwardBase(v); }
VertexOutputForwardAdd vertAdd(VertexInput v) { return vertForwardAdd(v); }
float4 fragBase(VertexOutputForwardBase i) : SV_Target { return fragForwardBaseInternal(i); }
float4 fragAdd(VertexOutputForwardAdd i) : SV_Target { return fragForwardAddInternal(i); }
