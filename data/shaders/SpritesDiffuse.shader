// A lit sprite, premultiplied in the shader.
Shader "Sprites/Diffuse" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Blend One OneMinusSrcAlpha
    Cull Off
    ZWrite Off
    CGPROGRAM
    #pragma surface surf Lambert keepalpha nofog
    sampler2D _MainTex;
    float4 _Color;

    struct Input { float2 uv_MainTex; float4 color : COLOR; };

    void surf(Input i, inout SurfaceOutput o) {
      float4 color = tex2D(_MainTex, i.uv_MainTex) * _Color * i.color;
      o.Albedo = color.rgb * color.a;
      o.Alpha = color.a;
    }
    ENDCG
  }
}
