// The floor and wall of the preview scene. The Fallback puts them in the depth texture.
Shader "Hidden/Preview Backdrop" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    UsePass "Unlit/Texture/UNLIT"
  }
  Fallback "Legacy Shaders/VertexLit"
}
