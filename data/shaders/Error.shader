// The magenta that stands for a material that is not set.
Shader "Hidden/InternalErrorShader" {
  SubShader {
    Pass { Color (1, 0, 1, 1) Fog { Mode Off } }
  }
}
