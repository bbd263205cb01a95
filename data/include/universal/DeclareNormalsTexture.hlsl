// The camera's texture of normals, in the world.
#pragma once
#include "Core.hlsl"

TEXTURE2D(_CameraNormalsTexture); SAMPLER(sampler_CameraNormalsTexture);
float4 _CameraNormalsTexture_TexelSize;

float3 SampleSceneNormals(float2 uv) { return _CameraNormalsTexture.SampleLevel(sampler_CameraNormalsTexture, uv, 0).rgb; }
float3 SampleSceneNormals(float2 uv, SAMPLER(state)) { return _CameraNormalsTexture.SampleLevel(state, uv, 0).rgb; }
float3 LoadSceneNormals(uint2 pixel) { return LOAD_TEXTURE2D(_CameraNormalsTexture, pixel).rgb; }
