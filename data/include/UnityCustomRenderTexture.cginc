// For the shaders of custom render textures. Those are never updated here, so such a shader is drawn
// on its object, with the mesh's own coordinates.
#pragma once
#include "UnityCG.cginc"

sampler2D _SelfTexture2D;
sampler3D _SelfTexture3D;
samplerCUBE _SelfTextureCube;
float4 _CustomRenderTextureInfo;
#define _CustomRenderTextureWidth _CustomRenderTextureInfo.x
#define _CustomRenderTextureHeight _CustomRenderTextureInfo.y
#define _CustomRenderTextureDepth _CustomRenderTextureInfo.z
#define _CustomRenderTextureCubeFace _CustomRenderTextureInfo.w
#define _CustomRenderTexture3DSlice _CustomRenderTextureInfo.w

struct v2f_customrendertexture {
  float4 vertex : SV_POSITION; float3 localTexcoord : TEXCOORD0; float3 globalTexcoord : TEXCOORD1;
  uint primitiveID : TEXCOORD2; float3 direction : TEXCOORD3;
};
struct v2f_init_customrendertexture { float4 vertex : SV_POSITION; float3 texcoord : TEXCOORD0; float3 direction : TEXCOORD1; };

v2f_customrendertexture CustomRenderTextureVertexShader(appdata_base v) {
  v2f_customrendertexture output = {UnityObjectToClipPos(v.vertex), v.texcoord.xyz, v.texcoord.xyz, 0, v.normal};
  return output;
}
v2f_init_customrendertexture InitCustomRenderTextureVertexShader(appdata_base v) {
  v2f_init_customrendertexture output = {UnityObjectToClipPos(v.vertex), v.texcoord.xyz, v.normal};
  return output;
}
