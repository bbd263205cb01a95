// URP draws a pass when a step of the frame asks for its LightMode.
#pragma once

#include "technique.h"

namespace impasto {

/// In lower case, and in the order in which their passes are drawn.
using LightModes = std::vector<std::string>;

inline const LightModes kForwardModes = {"srpdefaultunlit", "universalforward",
                                         "universalforwardonly", "lightweightforward"};
inline const LightModes k2dModes = {"srpdefaultunlit", "universal2d"};
inline const LightModes kDepthModes = {"depthonly"};
inline const LightModes kNormalsModes = {"depthnormals", "depthnormalsonly"};

/// In lower case. A pass with no tag is SRPDefaultUnlit.
inline std::string light_mode_of(const Pass& pass) {
  const std::string mode = tag_value(pass.tags, "lightmode");
  return mode.empty() ? kForwardModes[0] : mode;
}

/// The first pass of each of the modes that the technique has.
std::vector<const PassRef*> passes_for(const Technique& technique, const LightModes& modes);

}  // namespace impasto
