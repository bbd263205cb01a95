// Cameras as matrices, and Unity's variables for them and for objects.
#pragma once

#include "compiled.h"
#include "geometry.h"
#include "impasto/frame.h"
#include "impasto/scene.h"

namespace impasto {

struct View {
  glm::mat4 world_to_view{1};  ///< View space looks down −Z.
  glm::mat4 projection{1};
};

View view_of(const Camera& camera, float aspect);

/// Time, ambient light, fog and the camera: what is the same for every draw of a camera. `pixels`
/// is the size of its picture.
Bindings frame_bindings(const Scene& scene, const Camera& camera, glm::ivec2 pixels);

/// The view and projection matrices, over the variables of `parent`.
Bindings view_bindings(const View& view, std::shared_ptr<const Bindings> parent);

/// An object's matrices. Only those that the program reads are worked out.
Bindings object_bindings(const glm::mat4& transform, const View& view, const Program& program);

/// One of the variables that follow from an object's transform.
struct ObjectUniform {
  const char* name;
  int columns;  ///< Of `value` that it takes.
  glm::mat4 (*value)(const glm::mat4& transform, const View& view);

  void append(const glm::mat4& transform, const View& view, std::vector<glm::vec4>& entries) const {
    const glm::mat4 matrix = value(transform, view);
    for (int column = 0; column < columns; ++column) entries.push_back(matrix[column]);
  }
};

/// Those that the program reads.
std::vector<const ObjectUniform*> object_uniforms_of(const Program& program);

/// Sets `_Time` and its kin to `t` seconds.
void set_time(Bindings& bindings, float t);

}  // namespace impasto
