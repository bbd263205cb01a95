#include "hierarchy.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "fail.h"
#include "impasto/limits.h"
#include "text.h"

namespace impasto {
namespace {

glm::mat4 local_transform(const UnityObject& transform, const glm::vec3& scale) {
  const glm::vec3 position = transform["m_LocalPosition"].vec3();
  const glm::vec4 q = transform["m_LocalRotation"].components("xyzw", {0, 0, 0, 1});
  return glm::scale(glm::translate(glm::mat4(1), position) *
                        glm::mat4_cast(glm::normalize(glm::quat(q.w, q.x, q.y, q.z))),
                    scale);
}

bool is_listed(const std::vector<std::string>& paths, const std::string& path) {
  return std::ranges::count(paths, path) > 0;
}

}  // namespace

const UnityObject* GameObject::component(ClassId type) const {
  const auto found = std::ranges::find(components, type, &UnityObject::type);
  return found == components.end() ? nullptr : *found;
}

const UnityObject* GameObject::enabled_component(ClassId type) const {
  const UnityObject* found = component(type);
  return found != nullptr && (*found)["m_Enabled"].text() != "0" ? found : nullptr;
}

Hierarchy::Hierarchy(const Prefabs& prefabs, const glm::mat4& placement, const LoadOptions& options,
                     Diagnostics& diagnostics)
    : prefabs_(prefabs), owners_(prefabs.objects().size()) {
  const auto children = sorted_children(diagnostics);
  struct Visit {
    const UnityObject* transform;
    const GameObject* parent;
    int depth;
  };
  std::vector<Visit> stack;
  const auto push = [&](const std::vector<const UnityObject*>& transforms, const GameObject* parent,
                        int depth) {
    for (std::size_t i = transforms.size(); i-- > 0;)
      stack.push_back({transforms[i], parent, depth});
  };
  for (push(children.back(), nullptr, 1); !stack.empty();) {
    const auto [transform, parent, depth] = stack.back();
    stack.pop_back();
    if (depth > limits::kMaxHierarchyDepth) {
      fail(
          transform->fields().where(),
          fmt::format("objects are nested too deeply; the limit is {}", limits::kMaxHierarchyDepth),
          "limit");
    }
    if (const GameObject* object = add(*transform, parent, placement, options))
      push(children[transform->index], object, depth + 1);
  }
  for (const UnityObject& component : prefabs.objects()) {
    const UnityObject* record =
        component.removed ? nullptr : prefabs.find(component["m_GameObject"]);
    if (record == nullptr || owners_[record->index] == nullptr) continue;
    (owners_[component.index] = owners_[record->index])->components.push_back(&component);
  }
  check_paths(options, diagnostics);
}

std::vector<std::vector<const UnityObject*>> Hierarchy::sorted_children(
    Diagnostics& diagnostics) const {
  const std::size_t count = prefabs_.objects().size();
  std::vector<std::vector<const UnityObject*>> children(count + 1);
  // A transform that its parent does not list, as one added to a prefab instance, follows those
  // that it does, by `m_RootOrder`.
  std::vector<std::int64_t> ranks(count, -1);
  std::vector<std::size_t> parents(count, count);
  for (const UnityObject& object : prefabs_.objects()) {
    std::int64_t rank = 0;
    for (const Field& listed :
         object[object.type == ClassId::SceneRoots ? "m_Roots" : "m_Children"].children()) {
      if (const UnityObject* child = object.is_transform() || object.type == ClassId::SceneRoots
                                         ? prefabs_.find(listed)
                                         : nullptr)
        ranks[child->index] = rank++;
    }
    const UnityObject* parent = object.is_transform() ? prefabs_.find(object["m_Father"]) : nullptr;
    if (parent != nullptr && parent->is_transform()) parents[object.index] = parent->index;
  }
  // A chain of parents that leads round in a circle is cut, or none of it would be reached.
  std::vector<std::size_t> reached_from(count, count);
  for (const UnityObject& object : prefabs_.objects()) {
    if (!object.is_transform()) continue;
    std::size_t at = object.index;
    for (; at != count && reached_from[at] == count; at = parents[at])
      reached_from[at] = object.index;
    if (at == count || reached_from[at] != object.index) continue;
    warn(diagnostics, prefabs_.objects()[at].fields().where(),
         "this transform is its own ancestor, and is taken for a root", "unity-asset");
    parents[at] = count;
  }
  for (const UnityObject& object : prefabs_.objects()) {
    if (!object.is_transform() || object.removed) continue;
    if (ranks[object.index] < 0)
      ranks[object.index] =
          std::ssize(ranks) + object["m_RootOrder"].integer(INT32_MAX, 0, INT32_MAX);
    children[parents[object.index]].push_back(&object);
  }
  for (std::vector<const UnityObject*>& siblings : children)
    std::ranges::stable_sort(siblings, {},
                             [&](const UnityObject* each) { return ranks[each->index]; });
  return children;
}

GameObject* Hierarchy::add(const UnityObject& transform, const GameObject* parent,
                           const glm::mat4& placement, const LoadOptions& options) {
  const UnityObject* record = prefabs_.find(transform["m_GameObject"]);
  if (record == nullptr || record->type != ClassId::GameObject || owners_[record->index] != nullptr)
    return nullptr;
  const GameObject above{.world = placement};
  const GameObject& from = parent != nullptr ? *parent : above;
  GameObject& object = objects_.emplace_back(GameObject{
      .record = record, .parent = parent, .index = objects_.size(), .problem = from.problem});
  if (parent != nullptr) change(*parent).children.push_back(&object);
  object.path = (parent != nullptr ? from.path + '/' : "").append((*record)["m_Name"].text());
  const bool named = is_listed(options.activate, object.path);
  object.activated = named || from.activated;
  object.active = from.active && (named || (*record)["m_IsActive"].flag(true)) &&
                  !is_listed(options.deactivate, object.path);
  try {
    object.local_scale = transform["m_LocalScale"].vec3(glm::vec3(1));
    object.local = local_transform(transform, object.local_scale);
    object.world = from.world * object.local;
    if (!std::isfinite(glm::length(object.world * glm::vec4(1))))
      fail(transform.fields().where(), "this transform is not finite", "value");
  } catch (const Error& error) {
    object.problem = error.diagnostic();
    object.local = object.world = glm::mat4(1);
  }
  return owners_[record->index] = &object;
}

void Hierarchy::check_paths(const LoadOptions& options, Diagnostics& diagnostics) const {
  for (const std::vector<std::string>* paths : {&options.activate, &options.deactivate}) {
    for (const std::string& path : *paths) {
      const auto found = std::ranges::find(objects_, path, &GameObject::path);
      if (found != objects_.end()) {
        if (paths == &options.activate && found->parent != nullptr && !found->parent->active)
          warn(diagnostics, {},
               fmt::format("'{}' stays off, since '{}' is", path, found->parent->path), "usage",
               "activate its ancestors too");
        continue;
      }
      std::vector<std::string_view> known;
      for (const GameObject& object : objects_) known.push_back(object.path);
      const auto named = std::ranges::find_if(
          known, [&](std::string_view each) { return each.ends_with('/' + path); });
      fail({}, fmt::format("the scene has no object '{}'", path), "usage",
           named != known.end() ? fmt::format("give its whole path, as in '{}'", *named)
                                : suggest(path, known));
    }
  }
}

const GameObject* Hierarchy::owner_of(const Field& reference) const {
  const UnityObject* object = prefabs_.find(reference);
  return object != nullptr ? owners_[object->index] : nullptr;
}

}  // namespace impasto
