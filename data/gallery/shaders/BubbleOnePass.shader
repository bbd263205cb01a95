// The same surface with no ForwardAdd pass: further lights are worked out at the vertices.
Shader "Gallery/BubbleOnePass" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 0.5)
    _SpecColor ("Specular", Color) = (1, 1, 1, 1)
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    CGPROGRAM
    #pragma surface surf BlinnPhong alpha:fade noforwardadd
    #include "Bubble.cginc"
    ENDCG
  }
}
