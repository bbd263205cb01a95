// Lit as Standard is, with approximate colours. _Mode sets the hidden state and the queue.
Shader "Particles/Standard Surface" {
  Properties {
    [Enum(Opaque, 0, Cutout, 1, Fade, 2, Transparent, 3, Additive, 4, Subtractive, 5, Modulate, 6)] _Mode ("Rendering mode", Float) = 0
    [HDR] _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    _BumpScale ("Normal strength", Float) = 1
    [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
    _EmissionMap ("Emission map", 2D) = "white" {}
    _Glossiness ("Smoothness", Range(0, 1)) = 0.5
    [Gamma] _Metallic ("Metallic", Range(0, 1)) = 0
    [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
    _DistortionBlend ("Share of the distorted screen", Range(0, 1)) = 0.5
    [HideInInspector] _DistortionStrengthScaled ("Distortion, in screen widths", Float) = 0
    [HideInInspector] _ColorAddSubDiff ("Sign of the vertex colour, and whether to take the difference", Vector) = (0, 0, 0, 0)
    [HideInInspector] _SoftParticleFadeParams ("Start and rate of the soft fade", Vector) = (0, 0, 0, 0)
    [HideInInspector] _CameraFadeParams ("Start and rate of the fade near the camera", Vector) = (0, 0, 0, 0)
    [HideInInspector] _BlendOp ("Blend operation", Float) = 0
    [HideInInspector] _SrcBlend ("Source factor", Float) = 1
    [HideInInspector] _DstBlend ("Destination factor", Float) = 0
    [HideInInspector] _ZWrite ("Depth write", Float) = 1
  }
  SubShader {
    Tags { "RenderType" = "Opaque" "PreviewType" = "Plane" }
    BlendOp [_BlendOp]
    Blend [_SrcBlend] [_DstBlend]
    ZWrite [_ZWrite]
    Cull [_Cull]
    // This runs only with the keyword EFFECT_BUMP, for distortion.
    GrabPass { Tags { "LightMode" = "Always" } "_GrabTexture" }
    Pass {
      Name "ShadowCaster"
      Tags { "LightMode" = "ShadowCaster" }
      BlendOp Add
      Blend One Zero
      ZWrite On
      Cull Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON
      #include "ImpastoCaster.cginc"
      ENDCG
    }
    CGPROGRAM
    #pragma surface surf Standard keepalpha vertex:place
    #pragma multi_compile_particles
    #pragma shader_feature _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
    #pragma shader_feature _NORMALMAP
    #pragma shader_feature _EMISSION
    #pragma shader_feature _FADING_ON
    #pragma shader_feature _REQUIRE_UV2
    #pragma shader_feature EFFECT_BUMP
    #include "ImpastoParticles.cginc"

    struct Input { float4 color : COLOR; float4 frames; float4 screen; float blend; };

    void place(inout appdata_full v, out Input o) {
      Particle p = particle_of(v);
      o = (Input)0;
      o.frames = p.uvs;
      o.screen = p.screen;
      o.blend = p.blend;
    }

    float _Glossiness, _Metallic;

    void surf(Input i, inout SurfaceOutputStandard o) {
      Particle p = {i.frames, i.screen, i.blend};
      float4 color = particle_finished(particle_albedo(p, i.color));
      o.Albedo = color.rgb;
      o.Alpha = color.a;
      o.Emission = particle_emission(p);
      o.Metallic = _Metallic;
      o.Smoothness = _Glossiness;
#ifdef _NORMALMAP
      o.Normal = particle_normal(p);
#endif
    }
    ENDCG
  }
}
