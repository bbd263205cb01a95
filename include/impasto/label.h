// What a draw carries of the scene that it came from. No backend draws differently for any of it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "impasto/error.h"

namespace impasto {

inline constexpr int kAlphaTestQueue = 2450;
/// The last queue that is sorted as opaque, and drawn before the skybox.
inline constexpr int kLastOpaqueQueue = 2500;
inline constexpr int kOverlayQueue = 4000;

/// The part of a camera's frame that a draw is in, whatever its state is.
enum class Phase : std::uint8_t { Opaque, Cutout, Transparent, Overlay };

/// Where a draw's state was written. Whatever was left at its default is at the pass.
struct StateSource {
  SourceLocation pass, queue, blend, depth_write, depth_test, stencil;
  bool decal = false;  ///< The pass is declared to lie on another object's surface.
};

/// Where a draw came from. Reports repeat it; backends only quote it in messages.
struct DrawLabel {
  std::string object, material, shader;
  int pass = 0;
  int queue = 2000;
  std::uint32_t instance = 0;  ///< Tells apart objects that have the same name.
  float distance = 0;          ///< Of the object's centre, along the camera's view.
  bool skybox = false;
  std::shared_ptr<const StateSource> source;  ///< May be null.
  SourceLocation object_where;
  std::optional<std::size_t> light;  ///< For a further light's pass: its index in the scene.
  std::optional<std::size_t> material_index;  ///< In the scene; materials may share a name.

  /// What the queue means. Analyses go by this, and only repeat the queue's number.
  Phase phase() const {
    return queue < kAlphaTestQueue     ? Phase::Opaque
           : queue <= kLastOpaqueQueue ? Phase::Cutout
           : queue < kOverlayQueue     ? Phase::Transparent
                                       : Phase::Overlay;
  }
};

}  // namespace impasto
