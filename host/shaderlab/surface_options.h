// URP's surface options: the few choices from which its editor works out a material's state.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>

#include "impasto/state.h"

namespace impasto {

/// The values of `_Blend`.
enum class BlendingMode : std::uint8_t { Alpha, Premultiply, Additive, Multiply };

struct SurfaceOptions {
  bool transparent = false;
  BlendingMode blend = BlendingMode::Alpha;
  bool alpha_clip = false;
  bool preserves_specular = false;  ///< The shader applies alpha itself, to all but highlights.
};

/// Whether a material's state, keywords or queue follow from the property.
bool is_surface_option(std::string_view property);

/// The values of `_SrcBlend`, `_DstBlend`, `_SrcBlendAlpha`, `_DstBlendAlpha` and `_ZWrite`.
std::map<std::string, float> state_values_of(const SurfaceOptions& options);
std::set<std::string> keywords_of(const SurfaceOptions& options);
int queue_of(const SurfaceOptions& options);

/// Every keyword that `keywords_of` may give.
inline constexpr std::array kSurfaceKeywords = {"_SURFACE_TYPE_TRANSPARENT", "_ALPHATEST_ON",
                                                "_ALPHAPREMULTIPLY_ON", "_ALPHAMODULATE_ON"};

}  // namespace impasto
