// The camera's texture of depth.
#pragma once
#include "Core.hlsl"

TEXTURE2D(_CameraDepthTexture); SAMPLER(sampler_CameraDepthTexture);
float4 _CameraDepthTexture_TexelSize;

float SampleSceneDepth(float2 uv) { return _CameraDepthTexture.SampleLevel(sampler_CameraDepthTexture, uv, 0).r; }
float SampleSceneDepth(float2 uv, SAMPLER(state)) { return _CameraDepthTexture.SampleLevel(state, uv, 0).r; }
float LoadSceneDepth(uint2 pixel) { return LOAD_TEXTURE2D(_CameraDepthTexture, pixel).r; }
