// Either the light goes to tangent space, or the normal goes to world space.
Shader "Gallery/NormalMap" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    [KeywordEnum(Tangent, World)] _Space ("Space", Float) = 0
  }
  SubShader {
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex frame
      #pragma fragment bumped
      #pragma multi_compile _SPACE_TANGENT _SPACE_WORLD
      #include "Gallery.cginc"
      sampler2D _BumpMap;
      struct Frame {
        float4 pos : SV_POSITION;
        float2 uv : TEXCOORD0;
        float3 toLight : TEXCOORD1;
        float3x3 toWorld : TEXCOORD2;
      };
      Frame frame(appdata_tan v) {
        TANGENT_SPACE_ROTATION;
        Frame o = {UnityObjectToClipPos(v.vertex), TRANSFORM_TEX(v.texcoord, _MainTex), mul(rotation, ObjSpaceLightDir(v.vertex)),
                   mul((float3x3)unity_ObjectToWorld, transpose(rotation))};
        return o;
      }
      float4 bumped(Frame i) : SV_Target {
        float3 normal = UnpackNormal(tex2D(_BumpMap, i.uv));
      #if _SPACE_TANGENT
        float light = dot(normal, normalize(i.toLight));
      #else
        float light = facing_light(mul(i.toWorld, normal));
      #endif
        return float4(_Color.rgb * (0.15 + 0.85 * saturate(light)), 1);
      }
      ENDCG
    }
  }
}
