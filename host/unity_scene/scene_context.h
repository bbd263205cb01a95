// All that the reader of a component is given, and where its results go.
#pragma once

#include "fail.h"
#include "hierarchy.h"
#include "project_settings.h"
#include "resources.h"
#include "sprites/sprite_assets.h"
#include "text/font_assets.h"

namespace impasto {

struct SceneContext {
  const Hierarchy& hierarchy;
  const ProjectSettings& settings;
  Resources& resources;
  SpriteAssets& sprites;
  FontAssets& fonts;
  Scene& scene;

  Diagnostics& diagnostics() const { return resources.assets().diagnostics(); }
  /// Notes what may differ from Unity, for an object that has no renderer to carry the note.
  void approximate(std::string object, std::string cause) const {
    scene.approximate.push_back({std::move(object), std::move(cause)});
  }

  /// Accounts for a renderer that failed.
  void leave_out(const GameObject& owner, const char* component, const Error& error) const {
    scene.left_out.push_back(
        {owner.path, component, report_left_out(error.diagnostic(), diagnostics())});
  }

  /// Calls `read`. If a value is bad, that part of the scene is named as left out, and no more.
  template <typename Read>
  void attempt(const std::string& object, const char* component, const Read& read) const {
    try {
      read();
    } catch (const Error& error) {
      scene.left_out.push_back(
          {object, component, report_left_out(error.diagnostic(), diagnostics())});
    }
  }

  /// Attempts `visit(object, component)` for each enabled component of that class on an active
  /// object.
  template <typename Visit>
  void for_each_enabled(ClassId type, const char* name, const Visit& visit) const {
    for (const GameObject& object : hierarchy.objects()) {
      for (const UnityObject* component : object.components) {
        if (!object.active || component->type != type) continue;
        attempt(object.path, name, [&] {
          if ((*component)["m_Enabled"].flag(true)) visit(object, *component);
        });
      }
    }
  }
};

}  // namespace impasto
