// All that the reader of a component is given, and where its results go.
#pragma once

#include "hierarchy.h"
#include "project_settings.h"
#include "resources.h"

namespace impasto {

struct SceneContext {
  const Hierarchy& hierarchy;
  const ProjectSettings& settings;
  Resources& resources;
  Scene& scene;

  Diagnostics& diagnostics() const { return resources.assets().diagnostics(); }
  /// Notes what may differ from Unity, for an object that has no renderer to carry the note.
  void approximate(std::string object, std::string cause) const {
    scene.approximate.push_back({std::move(object), std::move(cause)});
  }

  /// Calls `visit(object, component)` for each enabled component of that class on an active object.
  template <typename Visit>
  void for_each_enabled(ClassId type, const Visit& visit) const {
    for (const GameObject& object : hierarchy.objects()) {
      for (const UnityObject* component : object.components) {
        if (object.active && component->type == type && (*component)["m_Enabled"].flag(true))
          visit(object, *component);
      }
    }
  }
};

}  // namespace impasto
