// Input past one of these limits is refused with a message that names it.
#pragma once

#include <cstdint>

namespace impasto::limits {

/// Pixels along one side of a target, viewport or texture. Edge functions stay exact up to here.
inline constexpr int kMaxSide = 16384;
inline constexpr std::uint32_t kMaxDraws = 1U << 20;
inline constexpr std::uint32_t kMaxInstances = 4'000'000;     ///< Of one draw or object.
inline constexpr std::uint32_t kMaxBufferWords = 16'000'000;  ///< In one of a shader's buffers.
inline constexpr std::uint32_t kMaxMeshTriangles = 50'000'000;
/// Over all of a scene's objects: a mesh counts each time that it is used.
inline constexpr std::uint64_t kMaxSceneTriangles = 500'000'000;
/// Tessellation patches, over all of a frame's draws.
inline constexpr std::uint32_t kMaxPatches = 4'000'000;
inline constexpr std::uint32_t kMaxEmittedVertices = 256;  ///< A geometry shader's maxvertexcount.
inline constexpr std::uint32_t kMaxGeometryInstances = 32;
inline constexpr std::uint32_t kMaxControlPoints = 32;  ///< That a hull shader makes.
/// Pixels. Larger points are drawn this large.
inline constexpr std::uint32_t kMaxPointSize = 255;
inline constexpr std::uint32_t kMaxFaceCorners = 8192;       ///< Of a polygon in an OBJ file.
inline constexpr std::uint32_t kMaxOutlineCorners = 2048;    ///< Of a sprite's saved outline.
inline constexpr std::uint32_t kMaxGraphicVertices = 65000;  ///< Of one UI graphic, as in Unity.
inline constexpr std::uint32_t kMaxParticles = 1'000'000;    ///< In one emitter.
inline constexpr std::uint64_t kMaxSceneParticles = 4'000'000;
inline constexpr std::uint32_t kMaxParticleTriangles = 10'000'000;  ///< In one system's meshes.
/// Points that one system keeps of its trails, or of the paths of the particles that it emits from.
inline constexpr std::uint64_t kMaxParticleSteps = 4'000'000;
/// Loop iterations for one vertex or fragment, summed over the shader's loops.
inline constexpr std::uint32_t kMaxLoopPasses = 10'000;
inline constexpr std::uint32_t kMaxVaryingVectors = 24;
inline constexpr std::uint32_t kMaxTexturesPerProgram = 32;
/// In one program, with its includes and macros expanded.
inline constexpr std::uint32_t kMaxShaderTokens = 2'000'000;
inline constexpr std::uint32_t kMaxIncludes = 4096;  ///< That one program reads.
/// In one stage, with its functions inlined.
inline constexpr std::uint32_t kMaxShaderOperations = 200'000;
inline constexpr std::uint32_t kMaxTypeScalars = 65536;  ///< In one array or struct of a shader.
inline constexpr int kMaxExpressionDepth = 1024;         ///< Of operators within each other.
/// Depth of includes, blocks, YAML and JSON, FBX nodes, and chains of shaders or of materials.
inline constexpr int kMaxNesting = 256;
inline constexpr int kMaxGraphDepth = 400;  ///< Of a Shader Graph's nodes, one after another.
inline constexpr std::uint32_t kMaxGraphOutputs = 20'000;  ///< That one stage of a graph uses.
/// SubShaders, passes, tags and include blocks in one ShaderLab file, together.
inline constexpr std::uint32_t kMaxShaderParts = 2048;
/// In one YAML file, counted by the marks that lead to them: commas, colons, dashes and brackets.
inline constexpr std::uint64_t kMaxYamlValues = 2'000'000;
/// Items in one list of a glTF file, such as its nodes.
inline constexpr std::uint32_t kMaxGltfItems = 1U << 20;
/// Values that a YAML file's aliases repeat. A long text counts once for each 64 bytes.
inline constexpr std::uint64_t kMaxAliasedValues = 4'000'000;
/// Objects and components in a Unity scene, with its prefabs expanded.
inline constexpr std::uint64_t kMaxUnityObjects = 2'000'000;
inline constexpr int kMaxHierarchyDepth = 1024;  ///< Of the objects in a Unity scene.
inline constexpr std::uint64_t kMaxUnityFileBytes = (512ULL << 20) - 1;
inline constexpr std::uint64_t kMaxTextFileBytes = 64ULL << 20;
inline constexpr std::uint64_t kMaxFileBytes = (2ULL << 30) - 1;

}  // namespace impasto::limits
