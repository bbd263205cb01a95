// The same surface with no ForwardAdd pass: further lights are worked out at the vertices.
Shader "Gallery/BubbleOnePass" {
  Properties {
    _Color ("Colour", Color) = (0.6, 0.6, 0.6, 0.6)
    _SpecColor ("Specular", Color) = (0.8, 0.8, 0.8, 1)
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    CGPROGRAM
    #pragma surface surf BlinnPhong alpha:fade noforwardadd
    #include "Bubble.cginc"
    ENDCG
  }
}
