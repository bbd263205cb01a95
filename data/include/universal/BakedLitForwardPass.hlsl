// The forward pass of URP's Baked Lit.
#pragma once
#define IMPASTO_BAKED
#include "UnlitForwardPass.hlsl"

Varyings BakedLitForwardPassVertex(Attributes input) { return UnlitPassVertex(input); }
float4 BakedLitForwardPassFragment(Varyings input) : SV_Target { return UnlitPassFragment(input); }
