// Expands a scene's prefab instances into plain objects.
//
// A file's ids mean different objects in each of its instances. So each instance has its own table
// of ids, and each value remembers, as its `Origin`, the instance whose table its references use.
#pragma once

#include <deque>
#include <unordered_map>
#include <variant>

#include "model_assets.h"

namespace impasto {

/// A GameObject or a component, with its instance's modifications applied.
struct UnityObject {
  ClassId type{};
  Node node;
  const Origin* origin = nullptr;
  bool removed = false;
  std::size_t index = 0;  ///< In `Prefabs::objects`.

  Field fields() const { return {node, *origin}; }
  Field operator[](std::string_view key) const { return fields()[key]; }
  bool is_transform() const { return type == ClassId::Transform || type == ClassId::RectTransform; }
};

class Prefabs {
 public:
  /// Expands the file. An instance whose prefab fails becomes one object, with a component of the
  /// class `Missing`. Throws `Error` if the file itself fails.
  Prefabs(const SerializedFile& file, ModelAssets& models, Assets& assets);

  const std::deque<UnityObject>& objects() const { return objects_; }
  /// The object that a reference within a file names; null if there is none, or it was removed. A
  /// prefab instance's id gives its root's transform.
  const UnityObject* find(const Field& reference) const;

 private:
  struct Instance {
    Origin origin;
    std::unordered_map<std::int64_t, UnityObject*> ids;  ///< Without their sign bits.
    UnityObject* root = nullptr;                         ///< A transform.
    bool ids_are_guessed = false;                        ///< As those inside a model are.

    UnityObject* find(std::int64_t id) const;
  };

  Instance& expand(const SerializedFile& file);
  /// Expands the source of a PrefabInstance record, and applies the record to it.
  Instance& instantiate(const Field& record);
  Instance& expand_source(const Field& source);
  Instance& placeholder(const Diagnostic& cause);
  void modify(Instance& instance, const Field& modifications);
  /// Gives an id that the instance lacks to its root, if the modifications show that it is the
  /// root's.
  void adopt_root_ids(Instance& instance, const Field& modifications);

  ModelAssets& models_;
  Assets& assets_;
  NodeArena arena_;
  std::deque<UnityObject> objects_;
  std::deque<Instance> instances_;
  std::vector<const SerializedFile*> open_;  ///< The files being expanded, outermost first.
  std::deque<SerializedFile> placeholders_;
  /// By a prefab's GUID: its file, or why it failed.
  std::unordered_map<std::string, std::variant<const SerializedFile*, Diagnostic>> sources_;
};

}  // namespace impasto
