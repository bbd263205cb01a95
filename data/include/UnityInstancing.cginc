// Impasto gives each instance its own value of any uniform, and there is one eye. So these macros
// only carry the instance's id.
#pragma once

#ifdef INSTANCING_ON
#define UNITY_INSTANCING_ENABLED
#endif
#ifdef PROCEDURAL_INSTANCING_ON
#define UNITY_PROCEDURAL_INSTANCING_ENABLED
void UNITY_INSTANCING_PROCEDURAL_FUNC();
#define IMPASTO_SET_UP_INSTANCE(id) { unity_InstanceID = id; UNITY_INSTANCING_PROCEDURAL_FUNC(); }
#else
#define IMPASTO_SET_UP_INSTANCE(id) { unity_InstanceID = id; }
#endif
static uint unity_InstanceID;

#if defined(INSTANCING_ON) || defined(PROCEDURAL_INSTANCING_ON)
#define UNITY_ANY_INSTANCING_ENABLED 1
#define UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
#define UNITY_GET_INSTANCE_ID(input) input.instanceID
#define UNITY_SETUP_INSTANCE_ID(input) IMPASTO_SET_UP_INSTANCE(input.instanceID)
#define UNITY_TRANSFER_INSTANCE_ID(input, output) output.instanceID = input.instanceID
#else
#define UNITY_ANY_INSTANCING_ENABLED 0
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#endif
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_INSTANCING_CBUFFER_START(name)
#define UNITY_INSTANCING_CBUFFER_END
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
// Before Unity 2017.3 it took no buffer.
#define IMPASTO_SECOND(first, second, ...) second
#define UNITY_ACCESS_INSTANCED_PROP(...) IMPASTO_SECOND(__VA_ARGS__, __VA_ARGS__, 0)
#define UNITY_INSTANCE_ID UNITY_VERTEX_INPUT_INSTANCE_ID
#define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID UNITY_VERTEX_INPUT_INSTANCE_ID
#define DEFAULT_UNITY_SETUP_INSTANCE_ID(input) UNITY_SETUP_INSTANCE_ID(input)

#define unity_StereoEyeIndex 0
#define TransformStereoScreenSpaceTex(uv, w) (uv)
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_VERTEX_OUTPUT_STEREO_EYE_INDEX
#define UNITY_INITIALIZE_OUTPUT_STEREO_EYE_INDEX(output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(input, output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define UnityStereoTransformScreenSpaceTex(uv) (uv)
#define UnityStereoClamp(uv, tiling) (uv)
float2 UnityStereoScreenSpaceUVAdjust(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }
float4 UnityStereoScreenSpaceUVAdjust(float4 uvs, float4 tiling) { return uvs * tiling.xyxy + tiling.zwzw; }
