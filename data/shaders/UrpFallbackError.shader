// The magenta that URP's shaders name as their Fallback.
Shader "Hidden/Universal Render Pipeline/FallbackError" {
  SubShader {
    Tags { "RenderPipeline" = "UniversalPipeline" }
    Pass { Color (1, 0, 1, 1) Fog { Mode Off } }
  }
}
