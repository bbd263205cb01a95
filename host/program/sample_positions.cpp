// Where a pixel's samples are, and how many the native backend can have.
#include <algorithm>

#include "impasto/renderer.h"

namespace impasto {

std::vector<glm::ivec2> Arithmetic::positions_of(int samples) const {
  // The standard patterns of Direct3D and Vulkan, as OpenGL's drivers have them in a texture.
  static const std::map<int, std::vector<glm::ivec2>> kStandard = {
      {1, {{8, 8}}},
      {2, {{12, 12}, {4, 4}}},
      {4, {{6, 2}, {14, 6}, {2, 10}, {10, 14}}},
      {8, {{9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1}}}};
  return (samples > 1 && sample_positions.contains(samples) ? sample_positions : kStandard)
      .at(samples);
}

Frame with_native_samples(Frame frame, const DeviceInfo& device) {
  const std::vector<int>& counts = device.sample_counts;
  for (Target& target : frame.targets) {
    const auto enough = std::ranges::lower_bound(counts, target.samples);
    target.samples = enough != counts.end() ? *enough : counts.back();
  }
  return frame;
}

}  // namespace impasto
