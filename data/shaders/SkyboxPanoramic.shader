// A picture of latitude and longitude as the sky.
Shader "Skybox/Panoramic" {
  Properties {
    _Tint ("Tint, doubled", Color) = (0.5, 0.5, 0.5, 0.5)
    [Gamma] _Exposure ("Exposure", Range(0, 8)) = 1
    _Rotation ("Rotation", Range(0, 360)) = 0
    _MainTex ("Panorama", 2D) = "gray" {}
  }
  SubShader {
    Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
    Cull Off
    ZWrite Off
    Pass {
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "Lighting.cginc"

      struct Varyings { float4 pos : SV_POSITION; float3 ray : TEXCOORD0; };

      Varyings vert(float4 vertex : POSITION) {
        Varyings o = {UnityObjectToClipPos(vertex), vertex.xyz};
        return o;
      }

      sampler2D _MainTex;
      float4 _Tint;
      float _Exposure, _Rotation;

      float4 frag(Varyings i) : SV_Target {
        float s, c;
        sincos(radians(_Rotation), s, c);
        float3 ray = float3(c * i.ray.x + s * i.ray.z, i.ray.y, c * i.ray.z - s * i.ray.x);
        float2 uv = float2(0.5 - atan2(ray.z, ray.x) * UNITY_INV_TWO_PI, acos(-normalize(ray).y) * UNITY_INV_PI);
        return float4(tex2Dlod(_MainTex, float4(uv, 0, 0)).rgb * _Tint.rgb * unity_ColorSpaceDouble.rgb * _Exposure, 1);
      }
      ENDCG
    }
  }
}
