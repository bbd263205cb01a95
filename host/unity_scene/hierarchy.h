// A scene's GameObjects as a tree, each with its components and its place in the world.
#pragma once

#include "prefabs.h"
#include "quads.h"

namespace impasto {

struct GameObject {
  const UnityObject* record = nullptr;
  std::string path;  ///< Its name, after those of its ancestors, with slashes between.
  const GameObject* parent = nullptr;
  std::vector<const UnityObject*> components;
  std::size_t index = 0;  ///< In `Hierarchy::objects`.
  std::vector<const GameObject*> children;
  glm::mat4 local{1}, world{1};
  std::optional<Area> rect;  ///< Of a RectTransform, about its pivot, once it is laid out.
  glm::vec3 local_scale{1};
  bool active = true;                 ///< It and all its ancestors are switched on.
  bool activated = false;             ///< It or an ancestor is named by `LoadOptions::activate`.
  std::optional<Diagnostic> problem;  ///< Why its place is not known.

  /// Each is null if it has none.
  const UnityObject* component(ClassId type) const;
  const UnityObject* enabled_component(ClassId type) const;
  int layer() const { return (*record)["m_Layer"].integer(0, 0, 31); }
};

class Hierarchy {
 public:
  /// Throws `Error` for a path in `options` that no object has.
  Hierarchy(const Prefabs& prefabs, const glm::mat4& placement, const LoadOptions& options,
            Diagnostics& diagnostics);

  /// In the order of Unity's Hierarchy window.
  const std::deque<GameObject>& objects() const { return objects_; }
  /// For laying out user interfaces, which moves and hides objects.
  GameObject& change(const GameObject& object) { return objects_[object.index]; }
  const Prefabs& prefabs() const { return prefabs_; }
  /// The GameObject that a reference names, or whose component it names; null if there is none.
  const GameObject* owner_of(const Field& reference) const;

 private:
  /// Each transform's children in order, by the transform's index. The roots come last.
  std::vector<std::vector<const UnityObject*>> sorted_children(Diagnostics& diagnostics) const;
  GameObject* add(const UnityObject& transform, const GameObject* parent,
                  const glm::mat4& placement, const LoadOptions& options);
  void check_paths(const LoadOptions& options, Diagnostics& diagnostics) const;

  const Prefabs& prefabs_;
  std::deque<GameObject> objects_;
  std::vector<GameObject*> owners_;  ///< By `UnityObject::index`.
};

}  // namespace impasto
