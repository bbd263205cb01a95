// Types and macros that every CGPROGRAM has. All precisions are full floats, as on desktop GPUs.
#pragma once

#define fixed half
#define fixed1 half1
#define fixed2 half2
#define fixed3 half3
#define fixed4 half4
#define fixed2x2 half2x2
#define fixed2x3 half2x3
#define fixed3x2 half3x2
#define fixed3x3 half3x3
#define fixed3x4 half3x4
#define fixed4x3 half4x3
#define fixed4x4 half4x4
#define sampler2D_half sampler2D
#define sampler2D_float sampler2D
#define sampler3D_half sampler3D
#define sampler3D_float sampler3D
#define samplerCUBE_half samplerCUBE
#define samplerCUBE_float samplerCUBE
#define Texture2D_half Texture2D
#define Texture2D_float Texture2D

#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_UNROLL [unroll]
#define UNITY_LOOP [loop]
#define UNITY_FASTOPT
#define UNITY_VPOS_TYPE float4
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_ATTEN_CHANNEL r
#define UNITY_PROJ_COORD(place) place
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };

#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_1CHANNEL(name, uv) (tex2D(name, uv).a)
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define SAMPLE_RAW_DEPTH_TEXTURE(name, uv) tex2D(name, uv)
#define SAMPLE_DEPTH_TEXTURE(name, uv) (tex2D(name, uv).r)
#define SAMPLE_DEPTH_TEXTURE_PROJ(name, place) (tex2Dproj(name, place).r)
#define SAMPLE_DEPTH_TEXTURE_LOD(name, place) (tex2Dlod(name, place).r)

#define IMPASTO_DECLARE(type, name) type name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2D(name) IMPASTO_DECLARE(Texture2D, name)
#define UNITY_DECLARE_TEX2DARRAY(name) IMPASTO_DECLARE(Texture2DArray, name)
#define UNITY_DECLARE_TEX3D(name) IMPASTO_DECLARE(Texture3D, name)
#define UNITY_DECLARE_TEXCUBE(name) IMPASTO_DECLARE(TextureCube, name)
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(name) TextureCube name
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, owner, place) name.Sample(sampler##owner, place)
#define UNITY_SAMPLE_TEX2D(name, place) name.Sample(sampler##name, place)
#define UNITY_SAMPLE_TEX2D_LOD(name, place, level) name.SampleLevel(sampler##name, place, level)
#define UNITY_SAMPLE_TEX2DARRAY UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEX3D UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEXCUBE UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEX2DARRAY_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEX3D_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEXCUBE_LOD UNITY_SAMPLE_TEX2D_LOD
