// What Shader Graph's nodes ask of the render pipeline.
#pragma once
#include "DeclareDepthTexture.hlsl"
#include "DeclareNormalsTexture.hlsl"
#include "DeclareOpaqueTexture.hlsl"
#include "Lighting.hlsl"
#include "Texture.hlsl"

#define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) SampleSceneDepth(uv)
#define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) SampleSceneColor(uv)
#define SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv) SampleSceneNormals(uv)
#define SHADERGRAPH_BAKED_GI(positionWS, normalWS, ...) SampleSH(normalWS)
#define SHADERGRAPH_REFLECTION_PROBE(view, normal, level) _GlossyEnvironmentColor.rgb
#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_OBJECT_POSITION unity_ObjectToWorld._m03_m13_m23
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (-_MainLightPosition.xyz)
#define shadergraph_LWSampleSceneDepth SampleSceneDepth
#define shadergraph_LWSampleSceneColor SampleSceneColor
