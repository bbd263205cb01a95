Shader "Seeds/Glass" {
  Properties {
    [HDR] _Color ("Tint", Color) = (1, 0.5, 0, 0.5)
    _MainTex ("Tile", 2D) = "white" {}
    _Sky ("Sky", Cube) = "" {}
    _Cutoff ("Cutoff", Range(0, 1)) = .5
    [Toggle(FOG_ON)] _Fog ("Fog", Int) = 0
    [KeywordEnum(Low, High)] _Level ("Level", Float) = 1
    [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
  }
  CGINCLUDE
  float4 _Color; /* shared */
  ENDCG
  Category {
    Tags { "Queue" = "Transparent+1" "RenderType" = "Transparent" }
    Fog { Mode Off }
    SubShader {
      LOD 100
      GrabPass { "_Behind" }
      Pass {
        Name "Tint"
        Tags { "LightMode" = "ForwardBase" }
        Blend 0 SrcAlpha OneMinusSrcAlpha, One Zero
        BlendOp Add, Max
        Cull [_Cull] ZWrite Off ZTest LEqual Offset -1, -1 ColorMask RGB
        Stencil { Ref 1 ReadMask 3 Comp Equal Pass IncrSat ZFailBack Invert }
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #pragma multi_compile _ FOG_ON
        float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
        float4 frag() : SV_Target { return _Color; }
        ENDCG
      }
      UsePass "Seeds/Glass/TINT"
    }
    SubShader {
      Cull Off
      CGPROGRAM
      #pragma surface surf Lambert alpha:fade alphatest:_Cutoff \
        addshadow exclude_path:deferred
      struct Input { float2 uv_MainTex; };
      void surf(Input IN, inout SurfaceOutput o) { o.Albedo = _Color.rgb; }
      ENDCG
    }
    SubShader { Pass { Color (1, 0, 0) AlphaTest Greater 0.5 SetTexture [_MainTex] { combine texture } } }
  }
  Fallback "Unlit/Color"
  CustomEditor "None"
}
