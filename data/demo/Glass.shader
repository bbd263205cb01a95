// Tinted glass with a bright rim and a highlight. Its back faces are drawn before its front faces.
Shader "Demo/Glass" {
  Properties {
    _Color ("Tint and opacity", Color) = (0.3, 0.8, 0.9, 0.2)
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Blend One OneMinusSrcAlpha
    ZWrite Off

    CGINCLUDE
    #include "Lighting.cginc"
    float4 _Color;

    struct Varyings {
      float4 pos : SV_POSITION;
      float3 normal : TEXCOORD0;
      float3 toViewer : TEXCOORD1;
    };

    Varyings vert(appdata_base v) {
      Varyings o;
      o.pos = UnityObjectToClipPos(v.vertex);
      o.normal = UnityObjectToWorldNormal(v.normal);
      o.toViewer = WorldSpaceViewDir(v.vertex);
      return o;
    }

    float4 frag(Varyings i, float facing : VFACE) : SV_Target {
      float3 normal = normalize(i.normal) * facing;
      float3 toViewer = normalize(i.toViewer);
      float rim = pow(1 - saturate(dot(normal, toViewer)), 3);
      float glint = pow(saturate(dot(normal, normalize(toViewer + _WorldSpaceLightPos0.xyz))), 180);
      float opacity = lerp(_Color.a, 0.7, rim);
      return float4(lerp(_Color.rgb, 1, rim * 0.7) * opacity + glint * _LightColor0.rgb, opacity);
    }
    ENDCG

    Pass {
      Tags { "LightMode" = "ForwardBase" }
      Cull Front
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      ENDCG
    }
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      Cull Back
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      ENDCG
    }
  }
}
