// Impasto's limits under the names that `info` prints.
#pragma once

#include <array>
#include <string_view>

#include "impasto/limits.h"

namespace impasto {

inline constexpr std::array<std::pair<std::string_view, std::uint64_t>, 35> kOwnLimits = {{
    {"pixels_per_side", limits::kMaxSide},
    {"draws", limits::kMaxDraws},
    {"triangles_per_mesh", limits::kMaxMeshTriangles},
    {"triangles_per_scene", limits::kMaxSceneTriangles},
    {"patches", limits::kMaxPatches},
    {"control_points", limits::kMaxControlPoints},
    {"emitted_vertices", limits::kMaxEmittedVertices},
    {"geometry_instances", limits::kMaxGeometryInstances},
    {"corners_per_face", limits::kMaxFaceCorners},
    {"corners_per_outline", limits::kMaxOutlineCorners},
    {"vertices_per_graphic", limits::kMaxGraphicVertices},
    {"particles_per_emitter", limits::kMaxParticles},
    {"particles_per_scene", limits::kMaxSceneParticles},
    {"triangles_per_particle_system", limits::kMaxParticleTriangles},
    {"steps_per_particle_system", limits::kMaxParticleSteps},
    {"loop_passes", limits::kMaxLoopPasses},
    {"varying_vectors", limits::kMaxVaryingVectors},
    {"textures_per_program", limits::kMaxTexturesPerProgram},
    {"shader_tokens", limits::kMaxShaderTokens},
    {"shader_includes", limits::kMaxIncludes},
    {"shader_operations", limits::kMaxShaderOperations},
    {"scalars_per_type", limits::kMaxTypeScalars},
    {"expression_depth", limits::kMaxExpressionDepth},
    {"nesting", limits::kMaxNesting},
    {"parts_per_shader", limits::kMaxShaderParts},
    {"gltf_list_items", limits::kMaxGltfItems},
    {"yaml_values", limits::kMaxYamlValues},
    {"yaml_aliased_values", limits::kMaxAliasedValues},
    {"unity_objects", limits::kMaxUnityObjects},
    {"graph_depth", limits::kMaxGraphDepth},
    {"graph_outputs", limits::kMaxGraphOutputs},
    {"unity_hierarchy_depth", limits::kMaxHierarchyDepth},
    {"unity_file_bytes", limits::kMaxUnityFileBytes},
    {"text_file_bytes", limits::kMaxTextFileBytes},
    {"file_bytes", limits::kMaxFileBytes},
}};

}  // namespace impasto
