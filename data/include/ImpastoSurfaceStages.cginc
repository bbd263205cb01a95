// Follows a surface program: the vertex and fragment functions of its three passes.
// host/variants/surface_code.cpp writes what depends on the user's names:
//
// IMPASTO_VERTEX, _INPUT, _OUTPUT      the user's structs
// IMPASTO_INPUT_VARYINGS, _SEND_INPUT, _RECEIVE_INPUT
//                                      carry the members of Input from vertex to fragment
// impasto_Fill                         sets those that come from the mesh: UVs, colour, screenPos
// impasto_Modify, _Describe, _Gather, _Light, _Finish
//                                      call the vertex, surface, GI, lighting and finalcolor functions

struct impasto_Varyings {
  float4 pos : SV_POSITION;
  float3 place : TEXCOORD0;
  float3 normal : TEXCOORD1;
#ifdef IMPASTO_TANGENT_SPACE
  float3 tangent : TEXCOORD2;
  float3 binormal : TEXCOORD3;
#endif
#ifdef VERTEXLIGHT_ON
  float3 vertexLight : TEXCOORD4;
#endif
  SHADOW_COORDS(5)
#ifdef IMPASTO_FOG
  UNITY_FOG_COORDS(31)
#endif
  IMPASTO_INPUT_VARYINGS
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

impasto_Varyings impasto_SurfaceVertex(IMPASTO_VERTEX v, uint id : SV_InstanceID = 0) {
  impasto_Varyings o;
#if UNITY_ANY_INSTANCING_ENABLED
  IMPASTO_SET_UP_INSTANCE(o.instanceID = id)
#endif
  IMPASTO_INPUT given = (IMPASTO_INPUT)0;
  impasto_Modify(v, given);
  o.pos = UnityObjectToClipPos(v.vertex.xyz);
  o.place = impasto_WorldPlace(v.vertex.xyz);
  o.normal = UnityObjectToWorldNormal(v.normal.xyz);
#ifdef IMPASTO_TANGENT_SPACE
  o.tangent = UnityObjectToWorldDir(v.tangent.xyz);
  o.binormal = cross(o.normal, o.tangent) * v.tangent.w * unity_WorldTransformParams.w;
#endif
#ifdef VERTEXLIGHT_ON
  o.vertexLight = impasto_FourLights(o.place, o.normal);
#endif
  TRANSFER_SHADOW(o)
#ifdef IMPASTO_FOG
  UNITY_TRANSFER_FOG(o, o.pos);
#endif
  impasto_Fill(v, o.pos, given);
  IMPASTO_SEND_INPUT
  return o;
}

// A fragment's surroundings, in world space.
struct impasto_Point {
  float3 place, normal, toViewer;
  float3x3 axes;  // The rows are the axes of the space that Normal and viewDir are in.
  float facing;
};

float3 impasto_ViewDirection(impasto_Point at) { return normalize(mul(at.axes, at.toViewer)); }
float4 impasto_TangentRow(impasto_Point at, int row) { return float4(transpose(at.axes)[row], 0); }

// In tangent space it is WorldReflectionVector that reflects the ray, once the normal is known.
float3 impasto_Reflection(impasto_Point at) {
#ifdef IMPASTO_TANGENT_SPACE
  return -at.toViewer;
#else
  return reflect(-at.toViewer, at.normal);
#endif
}

float4 impasto_Shade(impasto_Varyings i, float3 toViewer, inout IMPASTO_OUTPUT s) {
  UNITY_LIGHT_ATTENUATION(reach, i, i.place)
  UnityGI gi = (UnityGI)0;
  gi.light.color = _LightColor0.rgb;
  gi.light.dir = normalize(UnityWorldSpaceLightDir(i.place));
  gi.light.ndotl = saturate(dot(s.Normal.xyz, gi.light.dir));
  float3 unlit = 0;
#ifdef UNITY_PASS_FORWARDBASE
  UnityGIInput data = (UnityGIInput)0;
  data.light = gi.light;
  data.worldPos = i.place;
  data.worldViewDir = toViewer;
  data.atten = reach;
  data.probeHDR[0] = unity_SpecCube0_HDR;
#ifdef VERTEXLIGHT_ON
  data.ambient = i.vertexLight;
#endif
#ifdef IMPASTO_LIT_WITH_GI
  impasto_Gather(s, data, gi);
#else
  unlit = s.Albedo * UnityGI_Base(data, 1, s.Normal.xyz).indirect.diffuse;
#endif
  unlit += s.Emission;
#else
  gi.light.color *= reach;
#endif
#ifdef IMPASTO_HALF_AS_VIEW
  toViewer = Unity_SafeNormalize(toViewer + gi.light.dir);
#endif
  return impasto_Light(s, toViewer, gi, reach) + float4(unlit, 0);
}

float4 impasto_SurfaceFragment(impasto_Varyings i, float facing : VFACE) : SV_Target {
  UNITY_SETUP_INSTANCE_ID(i);
  impasto_Point at;
  at.place = i.place;
  at.normal = i.normal;
  at.toViewer = normalize(UnityWorldSpaceViewDir(i.place));
  at.facing = facing;
  IMPASTO_OUTPUT s = (IMPASTO_OUTPUT)0;
#ifdef IMPASTO_TANGENT_SPACE
  at.axes = float3x3(i.tangent, i.binormal, i.normal);
  s.Normal.z = 1;
#else
  at.axes = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
  s.Normal.xyz = i.normal;
#endif
#ifdef IMPASTO_OCCLUSION
  s.Occlusion = 1;
#endif
  IMPASTO_INPUT given = (IMPASTO_INPUT)0;
  IMPASTO_RECEIVE_INPUT
  impasto_Describe(given, s);
#ifdef UNITY_PASS_SHADOWCASTER
  return 0;
#else
#ifdef IMPASTO_TANGENT_SPACE
  s.Normal.xyz = normalize(mul(s.Normal.xyz, at.axes));
#endif
  float4 result = impasto_Shade(i, at.toViewer, s);
  impasto_Finish(given, s, result);
#ifdef IMPASTO_FOG
  UNITY_APPLY_FOG(i.fogCoord, result);
#endif
#ifdef IMPASTO_OPAQUE
  result.a = 1;
#endif
  return result;
#endif
}
