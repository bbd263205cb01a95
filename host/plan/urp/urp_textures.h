// The textures of the camera's depth, normals and opaque colour, and the prepass that draws some.
#pragma once

#include "urp_draws.h"

namespace impasto {

inline constexpr const char* kUrpDepthTexture = "_CameraDepthTexture";
inline constexpr const char* kUrpNormalsTexture = "_CameraNormalsTexture";
inline constexpr const char* kUrpOpaqueTexture = "_CameraOpaqueTexture";

/// Makes one camera's textures. Each goes into the builder's `lasting_textures`.
class UrpTextures {
 public:
  /// `reads` says whether any draw of the camera reads a texture of that name.
  UrpTextures(const PlanContext& context, const UniversalRenderer& renderer,
              const std::function<bool(const char* name)>& reads);

  /// Appends the prepasses that the camera needs. Its target must have been cleared.
  void append_prepass(const DrawSettings& settings);
  /// Each appends the copies that are due at that moment.
  void append_after_opaques();
  void append_after_skybox(DrawSettings settings);
  void append_after_transparents();

  /// Warns if the draw reads a texture that has not been made yet, or never is.
  void check_reads(const RenderItem& item, const Draw& draw) const;

 private:
  void append_depth(const ListedPasses& passes, const DrawSettings& settings);
  void copy(std::uint32_t target, Aspect aspect, const char* name);

  const PlanContext& context_;
  const UniversalRenderer& renderer_;
  Bindings& textures_;
  bool depth_ = false, normals_ = false, opaque_ = false;  ///< Which are made.
  bool has_depth_ = false;                                 ///< It has been made by now.
};

/// Whether the camera fills its depth in a prepass, and then draws opaque objects where it is
/// equal.
bool primes_depth(const PlacedCamera& camera, const UniversalRenderer& renderer);

}  // namespace impasto
