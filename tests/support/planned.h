// Shorthands for tests that look at a planned frame, and draw nothing.
#pragma once

#include "workspace.h"

namespace impasto::test {

// The objects of the draws to targets of that name, in order, with spaces between.
inline std::string objects_on(const Frame& frame, const std::string& target) {
  std::string names;
  for (const Draw* draw : frame.draws()) {
    if (frame.targets[draw->target].name == target)
      names += (names.empty() ? "" : " ") + draw->label.object;
  }
  return names;
}

struct Planned {
  Frame frame;
  std::string messages;  // As the command prints them.
};

inline Planned plan_scene(const Workspace& space, const std::string& scene) {
  Diagnostics diagnostics;
  Planned planned{plan_file(space.write("scene.yaml", scene), {}, diagnostics)};
  for (const Diagnostic& diagnostic : diagnostics) planned.messages += to_string(diagnostic) + '\n';
  return planned;
}

// A scene of one quad, named q, whose material has the shader a.shader and these further keys.
inline Planned plan_shader(const Workspace& space, const std::string& shader,
                           const std::string& material = "", const std::string& settings = "") {
  space.write("a.shader", shader);
  return plan_scene(space, kSmallScene + settings + "\nmaterials: {m: {shader: a.shader, " +
                               material + "}}\nobjects: [{name: q, mesh: quad, material: m}]");
}

}  // namespace impasto::test
