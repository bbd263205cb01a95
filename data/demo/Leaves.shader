// Cut-out leaf cards. They have no useful normals, so only their shadows give a crown its shape.
Shader "Demo/Leaves" {
  Properties {
    _MainTex ("Leaves", 2D) = "white" {}
    _Color ("Colour", Color) = (0.4, 0.6, 0.25, 1)
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
    Cull Off

    CGINCLUDE
    #include "Lighting.cginc"
    #include "AutoLight.cginc"
    sampler2D _MainTex;
    float4 _Color;
    float _Cutoff;

    struct Varyings {
      float4 pos : SV_POSITION;
      float2 uv : TEXCOORD0;
      SHADOW_COORDS(1)
    };

    Varyings vert(appdata_base v) {
      Varyings o;
      o.pos = UnityObjectToClipPos(v.vertex);
      o.uv = v.texcoord.xy;
      v.vertex.xyz += _WorldSpaceLightPos0.xyz * 0.25;  // Light gets a little way through leaves.
      TRANSFER_SHADOW(o)
      return o;
    }
    ENDCG

    Pass {
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_fwdbase
      float4 frag(Varyings i) : SV_Target {
        float4 leaf = tex2D(_MainTex, i.uv);
        clip(leaf.a - _Cutoff);
        float3 light = 1.25 * UNITY_LIGHTMODEL_AMBIENT.rgb + 0.8 * _LightColor0.rgb * SHADOW_ATTENUATION(i);
        return float4(leaf.rgb * _Color.rgb * light, 1);
      }
      ENDCG
    }
    Pass {
      Tags { "LightMode" = "ShadowCaster" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      float4 frag(Varyings i) : SV_Target {
        clip(tex2D(_MainTex, i.uv).a - _Cutoff);
        return 0;
      }
      ENDCG
    }
  }
}
