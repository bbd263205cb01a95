// Lambert, darkened by the vertex colour's alpha. It does not move in the wind.
Shader "Nature/Tree Creator Bark" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    CGPROGRAM
    #pragma surface surf Lambert addshadow
    sampler2D _MainTex;
    float4 _Color;

    struct Input { float2 uv_MainTex; float4 color : COLOR; };

    void surf(Input i, inout SurfaceOutput o) {
      o.Albedo = tex2D(_MainTex, i.uv_MainTex).rgb * _Color.rgb * i.color.a;
    }
    ENDCG
  }
}
