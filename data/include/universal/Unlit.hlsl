// The ending of an unlit shader.
#pragma once
#include "Lighting.hlsl"

float4 UniversalFragmentUnlit(InputData input, float3 color, float alpha) { return float4(color, alpha); }
float4 UniversalFragmentUnlit(InputData input, SurfaceData surface) { return float4(surface.albedo + surface.emission, surface.alpha); }
