// Like the bark, and cut out.
Shader "Nature/Tree Creator Leaves" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.3
  }
  SubShader {
    Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
    CGPROGRAM
    #pragma surface surf Lambert alphatest:_Cutoff addshadow
    sampler2D _MainTex;
    float4 _Color;

    struct Input { float2 uv_MainTex; float4 color : COLOR; };

    void surf(Input i, inout SurfaceOutput o) {
      float4 texel = tex2D(_MainTex, i.uv_MainTex);
      o.Albedo = texel.rgb * _Color.rgb * i.color.a;
      o.Alpha = texel.a;
    }
    ENDCG
  }
}
