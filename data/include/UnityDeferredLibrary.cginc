// For the shaders that light a G-buffer. Impasto has none, and can draw them only as plain objects.
#pragma once
#include "UnityCG.cginc"
#include "UnityShadowLibrary.cginc"

struct unity_v2f_deferred { float4 pos : SV_POSITION; float4 uv : TEXCOORD0; float3 ray : TEXCOORD1; };

sampler2D _CameraDepthTexture, _LightTextureB0;
float4 _LightDir, _LightPos, _LightColor, unity_LightmapFade;
float4x4 unity_WorldToLight;
float _LightAsQuad;

// A quad over the screen has the rays through its corners for normals.
unity_v2f_deferred vert_deferred(float4 vertex : POSITION, float3 normal : NORMAL) {
  float4 pos = UnityObjectToClipPos(vertex);
  unity_v2f_deferred output = {pos, ComputeScreenPos(pos), lerp(UnityObjectToViewPos(vertex) * float3(-1, -1, 1), normal, _LightAsQuad)};
  return output;
}

// With no shadow and no cookie.
void UnityDeferredCalculateLightParams(unity_v2f_deferred input, out float3 place, out float2 uv, out float3 lightDirection,
                                       out float reach, out float fadeDistance) {
  uv = input.uv.xy / input.uv.w;
  fadeDistance = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, uv));
  place = mul(unity_CameraToWorld, float4(input.ray / input.ray.z * fadeDistance, 1)).xyz;
#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
  lightDirection = -_LightDir.xyz;
  reach = 1;
#else
  float3 toLight = _LightPos.xyz - place;
  lightDirection = normalize(toLight);
  reach = tex2D(_LightTextureB0, dot(toLight, toLight) * _LightPos.w).r;
#endif
}
