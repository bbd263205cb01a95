// The stages of URP's three particle shaders. The includer defines LIGHTING as a function of a pixel
// and a surface, if it is lit.
#pragma once
#include "Lighting.hlsl"
#include "LitInput.hlsl"
#include "Particles.hlsl"

float4 _SoftParticleFadeParams, _CameraFadeParams, _BaseColorAddSubDiff;
float _DistortionStrengthScaled, _DistortionBlend;

struct Particle {
  float4 positionCS : SV_POSITION;
  float4 color : COLOR;
  float4 uvs : TEXCOORD0;  // Of this frame of the flipbook, and of the next.
  float blend : TEXCOORD1;
  float3 positionWS : TEXCOORD2;
  float3 normalWS : TEXCOORD3;
  float4 screen : TEXCOORD4;
};

struct ParticleCorner {
  float3 place : POSITION;
  float3 normal : NORMAL;
  float4 color : COLOR;
  float4 uvs : TEXCOORD0;
  float blend : TEXCOORD1;
};

Particle ParticleVertex(ParticleCorner v) {
  VertexPositionInputs places = GetVertexPositionInputs(v.place);
  Particle p = {places.positionCS, v.color, v.uvs, v.blend, places.positionWS, TransformObjectToWorldNormal(v.normal), places.positionNDC};
  return p;
}

float4 FlipbookTexel(TEXTURE2D_PARAM(map, state), Particle p) { return BlendTexture(map, state, p.uvs.xy, float3(p.uvs.zw, p.blend)); }

// This discards, with `_ALPHATEST_ON`.
float4 TintedTexel(Particle p) {
  float4 color = MixParticleColor(FlipbookTexel(_BaseMap, sampler_BaseMap, p) * _BaseColor, p.color, _BaseColorAddSubDiff);
  color.a = AlphaDiscard(color.a, _Cutoff);
  return color;
}

float4 ParticleFragment(Particle p) : SV_Target {
  float4 color = TintedTexel(p);
#ifdef _SOFTPARTICLES_ON
  color.a *= SoftParticles(_SoftParticleFadeParams.x, _SoftParticleFadeParams.y, p.screen);
#endif
#ifdef _FADING_ON
  color.a *= CameraFade(_CameraFadeParams.x, _CameraFadeParams.y, p.screen);
#endif
#ifdef _DISTORTION_ON
  color.rgb = Distortion(color, UnpackNormal(FlipbookTexel(_BumpMap, sampler_BumpMap, p)), _DistortionStrengthScaled, _DistortionBlend, p.screen);
#endif
  color.rgb = AlphaModulate(color.rgb, color.a);
  float3 emission = 0;
#ifdef _EMISSION
  emission = FlipbookTexel(_EmissionMap, sampler_EmissionMap, p).rgb * _EmissionColor.rgb;
#endif
  InputData pixel = impasto_InputData(p.positionWS, p.normalWS, 0, p.positionCS);
#ifdef LIGHTING
  SurfaceData surface = {color.rgb, _SpecColor.rgb, _Metallic, _Smoothness, 0, 0, 1, emission, 1, color.a, 0, 0};
  color.rgb = LIGHTING(pixel, surface).rgb;
#else
  color.rgb = AlphaPremultiply(color.rgb, color.a) + emission;
#endif
  return float4(MixFog(color.rgb, pixel.fogCoord), OutputAlpha(color.a, _Surface));
}

float4 ParticleDepth(Particle p) : SV_Target {
  TintedTexel(p);
  return float4(SafeNormalize(p.normalWS), 0);
}

// The same under Unity's names, for copies of its particle shaders.
#define IMPASTO_PARTICLE_PASS(vertex, fragment, shade) \
  Particle vertex(ParticleCorner v) { return ParticleVertex(v); } \
  float4 fragment(Particle p) : SV_Target { return shade(p); }
IMPASTO_PARTICLE_PASS(vertParticleUnlit, fragParticleUnlit, ParticleFragment)
IMPASTO_PARTICLE_PASS(ParticlesLitVertex, ParticlesLitFragment, ParticleFragment)
IMPASTO_PARTICLE_PASS(DepthOnlyVertex, DepthOnlyFragment, ParticleDepth)
IMPASTO_PARTICLE_PASS(DepthNormalsVertex, DepthNormalsFragment, ParticleDepth)
