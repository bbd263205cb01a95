// The shading that each object, or each further light, spends on changing nothing, by its cause.
#pragma once

#include "impasto/explain.h"

namespace impasto {

/// The camera's draws of one object.
struct Spender {
  /// Quoted, and with its first draw's number if another object has the same name.
  std::string name;
  std::vector<std::size_t> draws;
  Counts counts{};
};

/// Every object but the skybox, in the order of their first draws.
std::vector<Spender> objects_of(const Frame& frame, const Capture& capture);

enum class Waste : std::uint8_t {
  Idle,       ///< The whole object is clear.
  Margin,     ///< Its colour is clear there.
  Saturated,  ///< It adds to channels that are full, or too little to count.
  Repeated,   ///< The pixel has its colour already, or it is too faint to move it.
  Unreached,  ///< A further light is too dim there, or the pixel is saturated.
};

struct Saving {
  std::string name;  ///< As a `Spender`'s; or a light's number.
  Waste cause = Waste::Idle;
  std::uint64_t fragments = 0;
};

/// The largest for one object or light and one cause. The analysis must have its sort errors.
Saving largest_saving(const Frame& frame, const Analysis& analysis);

}  // namespace impasto
