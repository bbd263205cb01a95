// Six pictures as the sky, each as it is seen from inside. One pass chooses among them.
Shader "Skybox/6 Sided" {
  Properties {
    _Tint ("Tint, doubled", Color) = (0.5, 0.5, 0.5, 0.5)
    [Gamma] _Exposure ("Exposure", Range(0, 8)) = 1
    _Rotation ("Rotation", Range(0, 360)) = 0
    _FrontTex ("+Z", 2D) = "gray" {}
    _BackTex ("-Z", 2D) = "gray" {}
    _LeftTex ("+X", 2D) = "gray" {}
    _RightTex ("-X", 2D) = "gray" {}
    _UpTex ("+Y", 2D) = "gray" {}
    _DownTex ("-Y", 2D) = "gray" {}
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

      float4 _Tint;
      float _Exposure, _Rotation;
      sampler2D _FrontTex, _BackTex, _LeftTex, _RightTex, _UpTex, _DownTex;

      Varyings vert(float4 vertex : POSITION) {
        float s = sin(radians(_Rotation)), c = cos(radians(_Rotation));
        Varyings o = {UnityObjectToClipPos(vertex),
                      float3(c * vertex.x + s * vertex.z, vertex.y, c * vertex.z - s * vertex.x)};
        return o;
      }

      #define FACE(picture, right, up) tex2Dlod(picture, float4(float2(right, up) * 0.5 + 0.5, 0, 0))

      float4 frag(Varyings i) : SV_Target {
        float3 reach = abs(i.ray);
        float3 p = i.ray / max(reach.x, max(reach.y, reach.z));
        float4 color;
        if (reach.z >= max(reach.x, reach.y)) {
          color = p.z > 0 ? FACE(_FrontTex, p.x, p.y) : FACE(_BackTex, -p.x, p.y);
        } else if (reach.x >= reach.y) {
          color = p.x > 0 ? FACE(_LeftTex, -p.z, p.y) : FACE(_RightTex, p.z, p.y);
        } else {
          color = p.y > 0 ? FACE(_UpTex, p.x, -p.z) : FACE(_DownTex, p.x, p.z);
        }
        return float4(color.rgb * _Tint.rgb * unity_ColorSpaceDouble.rgb * _Exposure, 1);
      }
      ENDCG
    }
  }
}
