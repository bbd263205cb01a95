// The stages of each pass of a Shader Graph, around its DescribeVertex and DescribeSurface.
#pragma once

struct GraphAttributes {
  float3 position : POSITION;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;
  float4 color : COLOR;
  float4 uv0 : TEXCOORD0;
  float4 uv1 : TEXCOORD1;
  float4 uv2 : TEXCOORD2;
  float4 uv3 : TEXCOORD3;
  uint vertexID : SV_VertexID;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct GraphVaryings {
  float4 positionCS : SV_POSITION;
  float3 positionWS : TEXCOORD0;
  float3 normalWS : TEXCOORD1;
  float4 tangentWS : TEXCOORD2;
  float4 color : COLOR;
  float4 uv0 : TEXCOORD3;
  float4 uv1 : TEXCOORD4;
  float4 uv2 : TEXCOORD5;
  float4 uv3 : TEXCOORD6;
  float4 custom[IMPASTO_INTERPOLATORS] : TEXCOORD7;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

GraphVaryings GraphVertex(GraphAttributes v) {
  UNITY_SETUP_INSTANCE_ID(v);
  VertexPositionInputs places = GetVertexPositionInputs(v.position);
  GraphInputs IN = (GraphInputs)0;
  IN.positionOS = v.position;
  IN.positionWS = places.positionWS;
  IN.axesOS = float3x3(v.tangent.xyz, SafeNormalize(cross(v.normal, v.tangent.xyz)) * v.tangent.w * GetOddNegativeScale(), v.normal);
  IN.axesWS = (float3x3)GetVertexNormalInputs(v.normal, v.tangent);
  IN.uv0 = v.uv0;
  IN.uv1 = v.uv1;
  IN.uv2 = v.uv2;
  IN.uv3 = v.uv3;
  IN.color = v.color;
  IN.screen = places.positionNDC;
  IN.vertexID = v.vertexID;
  GraphVertexData moved = {v.position, v.normal, v.tangent.xyz, IN.custom};
  DescribeVertex(IN, moved);
  float3 place = TransformObjectToWorld(moved.position);
  GraphVaryings output = {TransformWorldToHClip(place), place, TransformObjectToWorldNormal(moved.normal),
                          TransformObjectToWorldDir(moved.tangent), v.tangent.w, v.color, v.uv0, v.uv1, v.uv2, v.uv3, moved.custom
#if UNITY_ANY_INSTANCING_ENABLED
                          , v.instanceID
#endif
  };
  return output;
}

#ifdef UNITY_UI_CLIP_RECT
float4 _ClipRect;
#endif

float4 GraphFragment(GraphVaryings v, bool isFrontFace : SV_IsFrontFace) : SV_Target {
  UNITY_SETUP_INSTANCE_ID(v);
  float3x3 axes = CreateTangentToWorld(v.normalWS, v.tangentWS.xyz, v.tangentWS.w > 0 ? 1 : -1) / max(length(v.normalWS), 1e-9);
  GraphInputs IN = {TransformWorldToObject(v.positionWS), v.positionWS, TransformWorldToObjectDir(axes[0]),
                    TransformWorldToObjectDir(axes[1]), TransformWorldToObjectNormal(axes[2]), axes, v.uv0, v.uv1, v.uv2, v.uv3,
                    v.color, ComputeScreenPos(TransformWorldToHClip(v.positionWS)), isFrontFace, 0, v.custom};
  GraphSurface surface = {0.5, 0.5, 0.5, sg_Axis(IN, 2, IMPASTO_NORMAL_SPACE == 0 ? 3 : IMPASTO_NORMAL_SPACE == 1 ? 0 : 2),
                          0, 0, 0, 0.5, 0.5, 0.5, 1, 0.5, 0, 0.5, 1};
  DescribeSurface(IN, surface);
  surface.alpha = AlphaDiscard(surface.alpha, surface.threshold);
#ifndef _SURFACE_TYPE_TRANSPARENT
  surface.alpha = OutputAlpha(surface.alpha);
#endif
  float3 normal = IMPASTO_NORMAL_SPACE == 0 ? mul(surface.normal, axes) : IMPASTO_NORMAL_SPACE == 1 ? TransformObjectToWorldNormal(surface.normal) : surface.normal;
  float4 color = float4(AlphaModulate(surface.color, surface.alpha), surface.alpha);
  InputData pixel = impasto_InputData(v.positionWS, normal, 0, v.positionCS);
#if SHADERPASS == SHADERPASS_FORWARD
  color = UniversalFragmentPBR(pixel, color.rgb, saturate(surface.metallic), surface.specular, saturate(surface.smoothness),
                               surface.occlusion, surface.emission, saturate(color.a));
#elif SHADERPASS == SHADERPASS_DEPTHNORMALS
  color = float4(pixel.normalWS, 0);
#elif SHADERPASS == SHADERPASS_SPRITELIT || SHADERPASS == SHADERPASS_SPRITEUNLIT
  color *= v.color;
#ifdef UNITY_UI_CLIP_RECT
  color.a *= all(IN.positionOS.xy >= _ClipRect.xy && IN.positionOS.xy <= _ClipRect.zw);
#endif
#ifdef UNITY_UI_ALPHACLIP
  clip(color.a - 0.001);
#endif
#ifndef IMPASTO_CANVAS
  if (color.a == 0) discard;
#endif
#endif
  return float4(MixFog(color.rgb, pixel.fogCoord), color.a);
}
