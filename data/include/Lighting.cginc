// The Lambert and BlinnPhong lighting models, the light's colour, and all of UnityCG.cginc.
#pragma once
#include "UnityGlobalIllumination.cginc"

struct SurfaceOutput { float3 Albedo; float3 Normal; float3 Emission; float Specular; float Gloss; float Alpha; };

float4 UnityLambertLight(SurfaceOutput s, UnityLight light) {
  return float4(s.Albedo * light.color * max(dot(s.Normal, light.dir), 0), s.Alpha);
}
float4 UnityBlinnPhongLight(SurfaceOutput s, float3 toViewer, UnityLight light) {
  float along = max(dot(s.Normal, Unity_SafeNormalize(light.dir + toViewer)), 1e-6);
  return UnityLambertLight(s, light) + float4(light.color * _SpecColor.rgb * s.Gloss * pow(along, s.Specular * 128), 0);
}

float4 LightingLambert(SurfaceOutput s, UnityGI gi) {
  return UnityLambertLight(s, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0);
}
float4 LightingBlinnPhong(SurfaceOutput s, float3 toViewer, UnityGI gi) {
  return UnityBlinnPhongLight(s, toViewer, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, s.Normal); }
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { LightingLambert_GI(s, data, gi); }
