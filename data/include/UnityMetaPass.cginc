// What a Meta pass gives the lightmapper. No such pass is drawn, but shared code names these.
#pragma once
#include "UnityCG.cginc"

bool4 unity_MetaVertexControl, unity_MetaFragmentControl;
struct UnityMetaInput { float3 Albedo, Emission, SpecularColor; };

float4 UnityMetaVertexPosition(float4 vertex, float2 baked, float2 realtime, float4 bakedTiling, float4 realtimeTiling) {
  float2 uv = unity_MetaVertexControl.y ? realtime * realtimeTiling.xy + realtimeTiling.zw : baked * bakedTiling.xy + bakedTiling.zw;
  return UnityWorldToClipPos(float3(uv, 0));
}
float4 UnityMetaFragment(UnityMetaInput input) { return float4(unity_MetaFragmentControl.y ? input.Emission : input.Albedo, 1); }
