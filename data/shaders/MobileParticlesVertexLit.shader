// Blended, and lit at its vertices.
Shader "Mobile/Particles/VertexLit Blended" {
  Properties {
    _EmisColor ("Emission", Color) = (0.2, 0.2, 0.2, 0)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
    Blend SrcAlpha OneMinusSrcAlpha
    Cull Off
    ZWrite Off
    Pass {
      Lighting On
      ColorMaterial AmbientAndDiffuse
      Material { Emission [_EmisColor] }
      SetTexture [_MainTex] { combine texture * primary }
    }
  }
}
