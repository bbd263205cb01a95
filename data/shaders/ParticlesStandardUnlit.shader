// _Mode sets the hidden state and the queue.
Shader "Particles/Standard Unlit" {
  Properties {
    [Enum(Opaque, 0, Cutout, 1, Fade, 2, Transparent, 3, Additive, 4, Subtractive, 5, Modulate, 6)] _Mode ("Rendering mode", Float) = 0
    [HDR] _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    _BumpScale ("Normal strength", Float) = 1
    [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
    _EmissionMap ("Emission map", 2D) = "white" {}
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
    ColorMask RGB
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
    Pass {
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fog
      #pragma multi_compile_particles
      #pragma shader_feature _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
      #pragma shader_feature _NORMALMAP
      #pragma shader_feature _EMISSION
      #pragma shader_feature _FADING_ON
      #pragma shader_feature _REQUIRE_UV2
      #pragma shader_feature EFFECT_BUMP
      #pragma shader_feature _ _COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON
      #include "ImpastoParticles.cginc"

      struct Varyings {
        float4 pos : SV_POSITION;
        float4 color : COLOR;
        float4 uvs : TEXCOORD0;
        float4 screen : TEXCOORD1;
        float blend : TEXCOORD2;
        UNITY_FOG_COORDS(3)
      };

      Varyings vert(appdata_full v) {
        Particle p = particle_of(v);
        Varyings o;
        o.pos = UnityObjectToClipPos(v.vertex);
        o.color = v.color;
        o.uvs = p.uvs;
        o.screen = p.screen;
        o.blend = p.blend;
        UNITY_TRANSFER_FOG(o, o.pos);
        return o;
      }

      float4 frag(Varyings i) : SV_Target {
        Particle p = {i.uvs, i.screen, i.blend};
        float4 color = particle_albedo(p, i.color);
        color.rgb += particle_emission(p);
        color = particle_finished(color);
        // Fog leads to whatever changes nothing under the blend.
#if defined(_ALPHAMODULATE_ON)
        float4 fog = 1;
#elif defined(_ALPHABLEND_ON)
        float4 fog = _DstBlend == 1 ? 0 : unity_FogColor;
#else
        float4 fog = unity_FogColor * color.a;
#endif
        UNITY_APPLY_FOG_COLOR(i.fogCoord, color, fog);
        return color;
      }
      ENDCG
    }
  }
}
