// Unity's animation curves and colour gradients.
#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace impasto {

/// Cubic pieces between keys, and level before the first key and after the last.
struct Curve {
  struct Key {
    float time = 0, value = 0;
    float in_slope = 0, out_slope = 0;  ///< An infinite slope makes a step.
    /// How far each tangent reaches, as a share of the way to the neighbouring key.
    float in_weight = 1.0F / 3, out_weight = 1.0F / 3;
  };
  std::vector<Key> keys;  ///< By rising time. With none, the value is 1.

  float at(float time) const;
};

/// A curve of straight pieces through values that are spread evenly from time 0 to time 1.
Curve even_curve(const std::vector<float>& values);

/// Colour and alpha have separate keys, each by rising time. With none, the value is 1.
struct Gradient {
  struct Key {
    float time = 0;
    glm::vec3 value{1};  ///< An alpha key's is in x.
  };
  std::vector<Key> colors, alphas;
  bool stepped = false;  ///< Takes the next key's value, and does not blend.

  glm::vec4 at(float time) const;
};

Gradient even_gradient(const std::vector<glm::vec4>& colors);

}  // namespace impasto
