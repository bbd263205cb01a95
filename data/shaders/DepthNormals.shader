// Stands in for opaque shaders while _CameraDepthNormalsTexture is drawn.
Shader "Hidden/Internal-DepthNormalsTexture" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
  }
  SubShader {
    Pass {
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature _ALPHATEST_ON
      #include "UnityCG.cginc"

      sampler2D _MainTex;
      float4 _MainTex_ST, _Color;
      float _Cutoff;

      struct Varyings { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float4 normalDepth : TEXCOORD1; };

      Varyings vert(appdata_base v) {
        Varyings o = {UnityObjectToClipPos(v.vertex), TRANSFORM_TEX(v.texcoord, _MainTex),
                      float4(COMPUTE_VIEW_NORMAL, COMPUTE_DEPTH_01)};
        return o;
      }

      float4 frag(Varyings i) : SV_Target {
      #ifdef _ALPHATEST_ON
        clip(tex2D(_MainTex, i.uv).a * _Color.a - _Cutoff);
      #endif
        return EncodeDepthNormal(i.normalDepth.w, normalize(i.normalDepth.xyz));
      }
      ENDCG
    }
  }
}
