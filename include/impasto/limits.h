// Input past one of these limits is refused with a message that names it.
#pragma once

#include <cstdint>

namespace impasto::limits {

/// Pixels along one side of a target, viewport or texture. Edge functions stay exact up to here.
inline constexpr int kMaxSide = 16384;
inline constexpr std::uint32_t kMaxDraws = 1U << 20;
inline constexpr std::uint32_t kMaxMeshTriangles = 50'000'000;
inline constexpr std::uint32_t kMaxParticles = 1'000'000;
/// Loop passes for one vertex or fragment, summed over the shader's loops.
inline constexpr std::uint32_t kMaxLoopPasses = 10'000;
inline constexpr std::uint32_t kMaxVaryingVectors = 24;
inline constexpr std::uint32_t kMaxTexturesPerProgram = 32;
/// Depth of includes, nested blocks, node hierarchies, UsePass and Fallback chains.
inline constexpr int kMaxNesting = 256;
inline constexpr std::uint64_t kMaxTextFileBytes = 64ULL << 20;
inline constexpr std::uint64_t kMaxFileBytes = (2ULL << 30) - 1;

}  // namespace impasto::limits
