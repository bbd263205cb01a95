// The light's colour, and all of UnityCG.cginc.
#pragma once
#include "UnityStandardUtils.cginc"
#include "UnityLightingCommon.cginc"

struct SurfaceOutput { float3 Albedo; float3 Normal; float3 Emission; float Specular; float Gloss; float Alpha; };
