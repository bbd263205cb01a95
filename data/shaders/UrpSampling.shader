// Draws the opaque texture smaller. With an offset of 1, its four taps average 4×4 texels.
Shader "Hidden/Universal Render Pipeline/Sampling" {
  SubShader {
    Tags { "RenderPipeline" = "UniversalPipeline" }
    Pass {
      Cull Off
      ZTest Always
      ZWrite Off
      HLSLPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "universal/DeclareOpaqueTexture.hlsl"

      float _SampleOffset;

      float4 vert(float4 corner : POSITION, out float2 uv : TEXCOORD0) : SV_POSITION {
        uv = corner.xy + 0.5;
        return float4(corner.xy * 2, 0, 1);
      }

      float4 frag(float2 uv : TEXCOORD0) : SV_Target {
        float4 taps = uv.xyxy + _CameraOpaqueTexture_TexelSize.xyxy * float4(-1, -1, 1, 1) * _SampleOffset;
        return float4(SampleSceneColor(taps.xy) + SampleSceneColor(taps.zy) + SampleSceneColor(taps.xw) +
                      SampleSceneColor(taps.zw), 4) / 4;
      }
      ENDHLSL
    }
  }
}
