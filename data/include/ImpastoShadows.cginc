// Reading a light's shadow map. host/plan/lighting/shadow_layout.cpp lays the maps out.
#pragma once
#include "UnityCG.cginc"

sampler2D _ShadowMapTexture;
float4 _ShadowMapTexture_TexelSize;

// Compares a depth with the four nearest texels of the map, and blends the answers.
float impasto_FilterShadow(float3 place) {
  float2 texel = place.xy * _ShadowMapTexture_TexelSize.zw - 0.5;
  float4 corners = (floor(texel).xyxy + float4(0.5, 0.5, 1.5, 1.5)) * _ShadowMapTexture_TexelSize.xyxy;
  float4 nearest = {tex2D(_ShadowMapTexture, corners.xy).r, tex2D(_ShadowMapTexture, corners.zy).r,
                    tex2D(_ShadowMapTexture, corners.xw).r, tex2D(_ShadowMapTexture, corners.zw).r};
  float4 lit = step(min(place.z, 1), nearest);
  float2 rows = lerp(lit.xz, lit.yw, frac(texel.x));
  return lerp(rows.x, rows.y, frac(texel.y));
}

// Shadows fade out towards the shadow distance. `depth` is along the camera's view.
float impasto_FadeShadow(float lit, float depth) {
  return saturate(lerp(_LightShadowData.x, 1, lit) + saturate(depth * _LightShadowData.z + _LightShadowData.w));
}

float3 impasto_InSpotMap(float3 place) {
  float4 projected = mul(unity_WorldToShadow[0], float4(place, 1));
  return projected.xyz / max(projected.w, 1e-6);
}

float4x4 impasto_SideProjection;

// A point light's map has a column for each axis, with its negative side in the upper row.
float3 impasto_InPointMap(float3 place) {
  float3 ray = place - _LightPositionRange.xyz, reach = abs(ray);
  float column = reach.x >= max(reach.y, reach.z) ? 0 : reach.y >= reach.z ? 1 : 2;
  float3 axis = float3(column == 0, column == 1, column == 2);
  float row = dot(ray, axis) < 0;
  float3 ahead = axis * (1 - 2 * row), up = float3(0, 1 - axis.y, axis.y);
  float4 projected = mul(impasto_SideProjection, float4(dot(ray, cross(up, ahead)), dot(ray, up), -dot(ray, ahead), 1));
  float3 inSide = projected.xyz / max(projected.w, 1e-6) / 2 + 0.5;
  return float3((inSide.xy + float2(column, row)) / float2(3, 2), inSide.z);
}
