// Six pictures as the sky, each as it is seen from inside. Each pass gets one side of the cube.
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
    CGINCLUDE
    #pragma vertex vert
    #include "UnityCG.cginc"

    float4 _Tint;
    float _Exposure, _Rotation;

    v2f_img vert(appdata_img v) {
      float s = sin(radians(_Rotation)), c = cos(radians(_Rotation));
      v.vertex.xz = float2(c * v.vertex.x - s * v.vertex.z, s * v.vertex.x + c * v.vertex.z);
      return vert_img(v);
    }

    #define SIDE(picture) \
      sampler2D picture; \
      float4 frag(v2f_img i) : SV_Target { \
        return float4(tex2D(picture, i.uv).rgb * _Tint.rgb * unity_ColorSpaceDouble.rgb * _Exposure, 1); \
      }
    #pragma fragment frag
    ENDCG
    Pass { CGPROGRAM SIDE(_FrontTex) ENDCG }
    Pass { CGPROGRAM SIDE(_BackTex) ENDCG }
    Pass { CGPROGRAM SIDE(_LeftTex) ENDCG }
    Pass { CGPROGRAM SIDE(_RightTex) ENDCG }
    Pass { CGPROGRAM SIDE(_UpTex) ENDCG }
    Pass { CGPROGRAM SIDE(_DownTex) ENDCG }
  }
}
