// Finds wasted shading for the advice: the fragments of each object, or of each further light, that
// change nothing, split by their cause.
#pragma once

#include "impasto/explain.h"

namespace impasto {

/// One object's draws to the output, and their summed counts.
struct ObjectCounts {
  /// Quoted, and with its first draw's number if another object has the same name.
  std::string name;
  std::vector<std::size_t> draws;
  Counts counts{};
};

/// Every object but the skybox, in the order of their first draws.
std::vector<ObjectCounts> objects_of(const Frame& frame, const Capture& capture);

/// Why fragments changed nothing. "Clear" means that the colour has no effect under its blend.
enum class Waste : std::uint8_t {
  Idle,       ///< The whole object is clear.
  Margin,     ///< The object is clear at those pixels, as a sprite's margin is.
  Saturated,  ///< It adds to channels that are full, or adds too little to show.
  Repeated,   ///< The pixel has that colour already, or the object is too faint to change it.
  Unreached,  ///< A further light is too dim there, or the pixel is saturated.
};

struct Saving {
  std::string name;  ///< As a `ObjectCounts`'s; or a light's number.
  Waste cause = Waste::Idle;
  std::uint64_t fragments = 0;
};

/// The most fragments that one object or light wastes for one cause. The analysis must have its
/// sort errors, which count the clear fragments.
Saving largest_saving(const Frame& frame, const Analysis& analysis);

}  // namespace impasto
