// Works out a directional light's shadow at each pixel of the camera's depth texture.
Shader "Hidden/Internal-ScreenSpaceShadows" {
  SubShader {
    Pass {
      Cull Off
      ZTest Always
      ZWrite Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "ImpastoShadows.cginc"

      sampler2D _CameraDepthTexture;
      float4 _LightSplitsFar;  // The depth at which each cascade gives way to the next.

      float4 vert(float4 corner : POSITION) : SV_POSITION { return float4(corner.xy * 2, 0, 1); }

      float4 frag(float4 pixel : SV_POSITION) : SV_Target {
        float2 uv = pixel.xy / _ScreenParams.xy;
        float4 seen = mul(unity_CameraInvProjection, float4(float3(uv, tex2D(_CameraDepthTexture, uv).r) * 2 - 1, 1));
        seen /= seen.w;
        float depth = -seen.z;
        float4 place = mul(unity_MatrixInvV, seen);
        float4 inMap = depth < _LightSplitsFar.x   ? mul(unity_WorldToShadow[0], place)
                       : depth < _LightSplitsFar.y ? mul(unity_WorldToShadow[1], place)
                       : depth < _LightSplitsFar.z ? mul(unity_WorldToShadow[2], place)
                                                   : mul(unity_WorldToShadow[3], place);
        float lit = impasto_FadeShadow(impasto_FilterShadow(inMap.xyz), depth);
        return all(inMap.xyz == saturate(inMap.xyz)) ? lit : 1;
      }
      ENDCG
    }
  }
}
