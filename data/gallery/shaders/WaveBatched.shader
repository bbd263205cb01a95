// A mistake: dynamic batching hands this shader vertices that are already in world space.
Shader "Gallery/WaveBatched" {
  Properties {
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {}
  }
  SubShader {
    UsePass "Gallery/Wave/COLOR"
    UsePass "Gallery/Wave/CASTER"
  }
}
