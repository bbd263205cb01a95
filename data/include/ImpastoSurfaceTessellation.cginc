// The stages of a surface program with `tessellate:`. Its vertex function runs on each new vertex.
// host/plan/surface_code.cpp writes what depends on the user's names:
//
// IMPASTO_ATTRIBUTES, _EACH_ATTRIBUTE  declare and visit the members of the vertex struct
// impasto_Factors                      calls the function that `tessellate:` names
// IMPASTO_PHONG                        the variable that `tessphong:` names, if any

struct impasto_Corner { IMPASTO_ATTRIBUTES };
struct impasto_PatchFactors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

#define IMPASTO_COPY(member) to.member = from.member;

impasto_Corner impasto_SurfaceCorner(IMPASTO_VERTEX from) {
  impasto_Corner to;
  IMPASTO_EACH_ATTRIBUTE(IMPASTO_COPY)
  return to;
}

IMPASTO_VERTEX impasto_VertexAt(impasto_Corner from) {
  IMPASTO_VERTEX to = (IMPASTO_VERTEX)0;
  IMPASTO_EACH_ATTRIBUTE(IMPASTO_COPY)
  return to;
}

impasto_PatchFactors impasto_SurfacePatch(InputPatch<impasto_Corner, 3> corners) {
  float4 factors = impasto_Factors(impasto_VertexAt(corners[0]), impasto_VertexAt(corners[1]), impasto_VertexAt(corners[2]));
  impasto_PatchFactors o;
  o.edges[0] = factors.x;
  o.edges[1] = factors.y;
  o.edges[2] = factors.z;
  o.inside = factors.w;
  return o;
}

[domain("tri")]
[partitioning("fractional_odd")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("impasto_SurfacePatch")]
impasto_Corner impasto_SurfaceHull(InputPatch<impasto_Corner, 3> corners, uint index : SV_OutputControlPointID) {
  return corners[index];
}

// The step from a place to the plane that touches the surface at a corner.
float3 impasto_ToTangentPlane(float3 place, impasto_Corner corner) {
  return dot(corner.vertex.xyz - place, corner.normal.xyz) * corner.normal.xyz;
}

#define IMPASTO_MIX(member) v.member = a.member * weights.x + b.member * weights.y + c.member * weights.z;

[domain("tri")]
impasto_Varyings impasto_SurfaceDomain(impasto_PatchFactors factors, const OutputPatch<impasto_Corner, 3> corners,
                                       float3 weights : SV_DomainLocation) {
  impasto_Corner a = corners[0], b = corners[1], c = corners[2];
  IMPASTO_VERTEX v = (IMPASTO_VERTEX)0;
  IMPASTO_EACH_ATTRIBUTE(IMPASTO_MIX)
#ifdef IMPASTO_PHONG
  float3 place = v.vertex.xyz;
  v.vertex.xyz += IMPASTO_PHONG * (impasto_ToTangentPlane(place, a) * weights.x + impasto_ToTangentPlane(place, b) * weights.y +
                                   impasto_ToTangentPlane(place, c) * weights.z);
#endif
  return impasto_SurfaceVertex(v);
}
