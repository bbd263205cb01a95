// A gradient with a sun, in place of a simulation of the air.
Shader "Skybox/Procedural" {
  Properties {
    _SkyTint ("Zenith", Color) = (0.29, 0.47, 0.76, 1)
    _HorizonColor ("Horizon", Color) = (0.8, 0.87, 0.92, 1)
    _GroundColor ("Ground", Color) = (0.37, 0.35, 0.34, 1)
    _SunSize ("Sun size", Range(0, 1)) = 0.04
    _Exposure ("Exposure", Range(0, 8)) = 1
  }
  SubShader {
    Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
    Cull Off
    ZWrite Off
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "Lighting.cginc"

      struct Varyings { float4 pos : SV_POSITION; float3 ray : TEXCOORD0; };

      Varyings vert(float4 vertex : POSITION) {
        Varyings o = {UnityObjectToClipPos(vertex), vertex.xyz};
        return o;
      }

      float4 _SkyTint, _HorizonColor, _GroundColor;
      float _SunSize, _Exposure;

      float4 frag(Varyings i) : SV_Target {
        float3 ray = normalize(i.ray);
        float3 color = lerp(_SkyTint.rgb, _HorizonColor.rgb, exp2(-5 * max(ray.y, 0)));
        float away = distance(ray, _WorldSpaceLightPos0.xyz);
        color += _LightColor0.rgb * (1 - smoothstep(_SunSize * 0.6, _SunSize, away) + 0.3 * exp2(-6 * away));
        return float4(lerp(_GroundColor.rgb, color, smoothstep(-0.04, 0, ray.y)) * _Exposure, 1);
      }
      ENDCG
    }
  }
}
