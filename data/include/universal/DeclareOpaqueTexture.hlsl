// The camera's texture of opaque colour.
#pragma once
#include "Core.hlsl"

TEXTURE2D(_CameraOpaqueTexture); SAMPLER(sampler_CameraOpaqueTexture);
float4 _CameraOpaqueTexture_TexelSize;

float3 SampleSceneColor(float2 uv) { return _CameraOpaqueTexture.SampleLevel(sampler_CameraOpaqueTexture, uv, 0).rgb; }
float3 SampleSceneColor(float2 uv, SAMPLER(state)) { return _CameraOpaqueTexture.SampleLevel(state, uv, 0).rgb; }
float3 LoadSceneColor(uint2 pixel) { return LOAD_TEXTURE2D(_CameraOpaqueTexture, pixel).rgb; }
