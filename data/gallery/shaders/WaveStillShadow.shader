// A mistake: the Fallback's caster knows nothing of the animation.
Shader "Gallery/WaveStillShadow" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    Tags { "DisableBatching" = "True" }
    UsePass "Gallery/Wave/COLOR"
  }
  Fallback "VertexLit"
}
