// A cube map as the sky.
Shader "Skybox/Cubemap" {
  Properties {
    _Tint ("Tint, doubled", Color) = (0.5, 0.5, 0.5, 0.5)
    [Gamma] _Exposure ("Exposure", Range(0, 8)) = 1
    _Rotation ("Rotation", Range(0, 360)) = 0
    _Tex ("Cube map", Cube) = "gray" {}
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

      samplerCUBE _Tex;
      float4 _Tint;
      float _Exposure, _Rotation;

      float4 frag(Varyings i) : SV_Target {
        float s, c;
        sincos(radians(_Rotation), s, c);
        float3 ray = float3(c * i.ray.x + s * i.ray.z, i.ray.y, c * i.ray.z - s * i.ray.x);
        return float4(texCUBE(_Tex, ray).rgb * _Tint.rgb * unity_ColorSpaceDouble.rgb * _Exposure, 1);
      }
      ENDCG
    }
  }
}
