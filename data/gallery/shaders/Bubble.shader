// A transparent surface shader. It becomes a ForwardBase pass, and a ForwardAdd for each further light.
Shader "Gallery/Bubble" {
  Properties {
    _Color ("Colour", Color) = (0.6, 0.6, 0.6, 0.6)
    _SpecColor ("Specular", Color) = (0.8, 0.8, 0.8, 1)
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    CGPROGRAM
    #pragma surface surf BlinnPhong alpha:fade
    #include "Bubble.cginc"
    ENDCG
  }
}
