// Types and macros that every CGPROGRAM has. All precisions are full floats, as on desktop GPUs.
#pragma once

#define sampler2D_half sampler2D
#define sampler2D_float sampler2D
#define sampler3D_half sampler3D
#define sampler3D_float sampler3D
#define samplerCUBE_half samplerCUBE
#define samplerCUBE_float samplerCUBE
#define Texture2D_half Texture2D
#define Texture2D_float Texture2D
#define Texture2DArray_half Texture2DArray
#define Texture2DArray_float Texture2DArray
#define Texture3D_half Texture3D
#define Texture3D_float Texture3D
#define TextureCube_half TextureCube
#define TextureCube_float TextureCube
#define HLSL_SUPPORT_INCLUDED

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
#define UNITY_TRANSFER_DEPTH(output)
#define UNITY_OUTPUT_DEPTH(depth) return 0
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };

#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_1CHANNEL(name, uv) (tex2D(name, uv).a)
#define UNITY_DECLARE_DEPTH_TEXTURE_MS(name) Texture2DMS<float> name
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ(name, place) tex2Dproj(name, place)
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD(name, place) tex2Dlod(name, place)
#define SAMPLE_DEPTH_CUBE_TEXTURE(name, ray) (texCUBE(name, ray).r)
#define UNITY_DECLARE_SCREENSPACE_SHADOWMAP(name) sampler2D name
#define UNITY_SAMPLE_SCREEN_SHADOW(name, place) (tex2Dproj(name, place).r)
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
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(name, owner, place, level) name.SampleLevel(sampler##owner, place, level)
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEX3D_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEXCUBE_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(name) Texture2DArray name
#define UNITY_DECLARE_TEX3D_NOSAMPLER(name) Texture3D name
#define UNITY_DECLARE_TEX2D_HALF UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_FLOAT UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX3D_HALF UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_FLOAT UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF UNITY_DECLARE_TEX2D_NOSAMPLER
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT UNITY_DECLARE_TEX2D_NOSAMPLER

// A texture and its sampler, as parameters and as arguments.
#define UNITY_ARGS_TEX2DARRAY(name) Texture2DArray name, SamplerState sampler##name
#define UNITY_ARGS_TEXCUBE(name) TextureCube name, SamplerState sampler##name
#define UNITY_ARGS_TEXCUBE_NOSAMPLER(name) TextureCube name
#define UNITY_PASS_TEXCUBE_NOSAMPLER(name) name
#define UNITY_PASS_TEX2DARRAY(name) name, sampler##name
#define UNITY_PASS_TEXCUBE(name) name, sampler##name
#define UNITY_PASS_TEXCUBE_SAMPLER(name, owner) name, sampler##owner

// Each gives 1 where the place's depth is not behind the map's.
#define UNITY_DECLARE_SHADOWMAP(name) Texture2D name; SamplerComparisonState sampler##name
#define UNITY_DECLARE_TEXCUBE_SHADOWMAP(name) TextureCube name; SamplerComparisonState sampler##name
#define UNITY_SAMPLE_SHADOW(name, place) name.SampleCmpLevelZero(sampler##name, (place).xy, (place).z)
#define UNITY_SAMPLE_SHADOW_PROJ(name, place) UNITY_SAMPLE_SHADOW(name, (place).xyz / (place).w)
#define UNITY_SAMPLE_TEXCUBE_SHADOW(name, place) name.SampleCmpLevelZero(sampler##name, (place).xyz, (place).w)
