// Fog, for a program with `#pragma multi_compile_fog`. The factor is 1 where there is none.
#pragma once

#if defined(FOG_LINEAR)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = (depth) * unity_FogParams.z + unity_FogParams.w
#elif defined(FOG_EXP)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = exp2(-unity_FogParams.y * (depth))
#elif defined(FOG_EXP2)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) \
  float unityFogFactor = exp2(-(unity_FogParams.x * (depth)) * (unity_FogParams.x * (depth)))
#else
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = 1
#endif
#define UNITY_CALC_FOG_FACTOR(depth) UNITY_CALC_FOG_FACTOR_RAW(depth)
#define UNITY_FOG_LERP_COLOR(color, fogColor, factor) color.rgb = lerp((fogColor).rgb, (color).rgb, saturate(factor))
#define UNITY_FOG_COORDS_PACKED(index, type) type fogCoord : TEXCOORD##index;

#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
#define UNITY_FOG_COORDS(index) float fogCoord : TEXCOORD##index;
#define UNITY_TRANSFER_FOG(output, place) output.fogCoord.x = (place).z
#define UNITY_EXTRACT_FOG(input) float _unity_fogCoord = input.fogCoord.x
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fogColor) \
  UNITY_CALC_FOG_FACTOR((coordinate).x); UNITY_FOG_LERP_COLOR(color, fogColor, unityFogFactor)
#else
#define UNITY_FOG_COORDS(index)
#define UNITY_TRANSFER_FOG(output, place)
#define UNITY_EXTRACT_FOG(input)
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fogColor)
#endif

// A further light adds nothing where the fog is thick.
#ifdef UNITY_PASS_FORWARDADD
#define UNITY_APPLY_FOG(coordinate, color) UNITY_APPLY_FOG_COLOR(coordinate, color, float4(0, 0, 0, 0))
#else
#define UNITY_APPLY_FOG(coordinate, color) UNITY_APPLY_FOG_COLOR(coordinate, color, unity_FogColor)
#endif
