Shader "Program" {
  SubShader {
    Pass {
      HLSLPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include_with_pragmas "program.hlsl"
      ENDHLSL
    }
  }
}
