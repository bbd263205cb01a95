// Precedes a surface program with what Unity lets it use without an #include.
// IMPASTO_TANGENT_SPACE is defined if its surface function writes Normal.
#include "ImpastoPlatform.cginc"
#define SHADER_TARGET_SURFACE 1
#include "Lighting.cginc"
#include "AutoLight.cginc"
#ifdef IMPASTO_STANDARD
#include "UnityPBSLighting.cginc"
#endif

// The rows of the matrix from tangent to world space.
#define INTERNAL_DATA float3 internalSurfaceTtoW0, internalSurfaceTtoW1, internalSurfaceTtoW2;

#ifdef IMPASTO_TANGENT_SPACE
#define WorldNormalVector(given, direction) \
  mul(float3x3(given.internalSurfaceTtoW0, given.internalSurfaceTtoW1, given.internalSurfaceTtoW2), (float3)(direction))
#define WorldReflectionVector(given, direction) reflect(given.worldRefl, WorldNormalVector(given, direction))
#else
#define WorldNormalVector(given, direction) (direction)
#define WorldReflectionVector(given, direction) given.worldRefl
#endif
