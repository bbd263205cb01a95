// What the two Standard particle shaders share: flipbooks, colour modes, fading and distortion.
#pragma once
#include "UnityCG.cginc"
#include "UnityStandardUtils.cginc"

sampler2D _MainTex, _BumpMap, _EmissionMap, _GrabTexture, _CameraDepthTexture;
float4 _MainTex_ST, _Color, _EmissionColor, _ColorAddSubDiff, _SoftParticleFadeParams, _CameraFadeParams;
float _Cutoff, _BumpScale, _DistortionBlend, _DistortionStrengthScaled, _DstBlend;

struct Particle {
  float4 uvs;     // Of this frame of the flipbook, and of the next.
  float4 screen;  // With the depth from the eye in z.
  float blend;    // The share of the next frame.
};

Particle particle_of(appdata_full v) {
  Particle p;
  p.uvs = float4(TRANSFORM_TEX(v.texcoord.xy, _MainTex), TRANSFORM_TEX(v.texcoord.zw, _MainTex));
  p.screen = ComputeScreenPos(UnityObjectToClipPos(v.vertex));
  p.screen.z = -UnityObjectToViewPos(v.vertex).z;
  p.blend = v.texcoord1.x;
  return p;
}

#ifdef _REQUIRE_UV2
#define PARTICLE_TEXEL(picture) lerp(tex2D(picture, p.uvs.xy), tex2D(picture, p.uvs.zw), p.blend)
#else
#define PARTICLE_TEXEL(picture) tex2D(picture, p.uvs.xy)
#endif

float3 particle_normal(Particle p) { return UnpackScaleNormal(PARTICLE_TEXEL(_BumpMap), _BumpScale); }

// A rate of 0 or less turns a fade off.
float particle_fade(Particle p) {
  float fade = 1;
#ifdef _FADING_ON
  if (_CameraFadeParams.y > 0) fade = saturate((p.screen.z - _CameraFadeParams.x) * min(_CameraFadeParams.y, 1e9));
#ifdef SOFTPARTICLES_ON
  float gap = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, p.screen)) - p.screen.z;
  if (_SoftParticleFadeParams.y > 0) fade *= saturate((gap - _SoftParticleFadeParams.x) * _SoftParticleFadeParams.y);
#endif
#endif
  return fade;
}

float4 particle_albedo(Particle p, float4 tint) {
  float4 color = PARTICLE_TEXEL(_MainTex) * _Color;
#if defined(_COLOROVERLAY_ON)
  color.rgb = lerp(2 * color.rgb * tint.rgb, 1 - 2 * (1 - color.rgb) * (1 - tint.rgb), step(0.5, color.rgb));
#elif defined(_COLORCOLOR_ON)
  // The tint's hue and saturation, at the texture's brightness.
  color.rgb = tint.rgb * max(color.r, max(color.g, color.b)) / max(max(tint.r, max(tint.g, tint.b)), 1e-6);
#elif defined(_COLORADDSUBDIFF_ON)
  color.rgb += tint.rgb * _ColorAddSubDiff.x;
  color.rgb = lerp(color.rgb, abs(color.rgb), _ColorAddSubDiff.y);
#else
  color.rgb *= tint.rgb;
#endif
  color.a *= tint.a * particle_fade(p);
#ifdef _ALPHAPREMULTIPLY_ON
  color.rgb *= particle_fade(p);
#endif
#ifdef EFFECT_BUMP
  float2 shift = particle_normal(p).xy * _DistortionStrengthScaled * color.a;
  float3 behind = tex2D(_GrabTexture, (p.screen.xy + shift) / p.screen.w).rgb;
  color.rgb = lerp(behind, color.rgb, saturate(color.a - _DistortionBlend));
#endif
  return color;
}

float3 particle_emission(Particle p) {
#ifdef _EMISSION
  return PARTICLE_TEXEL(_EmissionMap).rgb * _EmissionColor.rgb * particle_fade(p);
#else
  return 0;
#endif
}

// Applies what the rendering mode does with alpha.
float4 particle_finished(float4 color) {
#if defined(_ALPHATEST_ON)
  clip(color.a - _Cutoff);
#endif
#if defined(_ALPHAMODULATE_ON)
  color.rgb = lerp(1, color.rgb, color.a);
#elif !defined(_ALPHABLEND_ON) && !defined(_ALPHAPREMULTIPLY_ON)
  color.a = 1;
#endif
  return color;
}
