#include "prefabs.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "files.h"
#include "node_writer.h"
#include "os_paths.h"
#include "property_path.h"

namespace impasto {
namespace {

constexpr std::int64_t kIdBits = 0x7FFF'FFFF'FFFF'FFFF;

// Each pair of names is Unity's since 2018.3, and before.
Field source_object(const Field& fields) {
  return fields.either("m_CorrespondingSourceObject", "m_PrefabParentObject");
}
std::int64_t instance_of(const Field& fields) {
  return fields.either("m_PrefabInstance", "m_PrefabInternal").reference().id;
}

}  // namespace

UnityObject* Prefabs::Instance::find(std::int64_t id) const {
  const auto found = ids.find(id & kIdBits);
  return found == ids.end() ? nullptr : found->second;
}

Prefabs::Prefabs(const SerializedFile& file, ModelAssets& models, Assets& assets)
    : models_(models), assets_(assets) {
  expand(file);
}

const UnityObject* Prefabs::find(const Field& reference) const {
  const Reference named = reference.reference();
  if (named.is_null() || !named.guid.empty() || reference.origin().instance == 0) return nullptr;
  const UnityObject* object = instances_[reference.origin().instance - 1].find(named.id);
  return object != nullptr && !object->removed ? object : nullptr;
}

Prefabs::Instance& Prefabs::expand(const SerializedFile& file) {
  Instance& own = instances_.emplace_back();
  own.origin = {&file.path(), static_cast<std::uint32_t>(instances_.size())};
  own.ids_are_guessed = is_model(file.path());
  if (objects_.size() + instances_.size() + file.records().size() > limits::kMaxUnityObjects) {
    fail({utf8((open_.empty() ? file : *open_[0]).path())},
         fmt::format("with its prefabs, this is over the limit of {} objects and components",
                     limits::kMaxUnityObjects),
         "limit");
  }
  open_.push_back(&file);
  const auto fields_of = [&](const Record& record) { return Field(record.fields, own.origin); };

  std::set<std::int64_t> saved_in_full;  // Some old scenes hold their instances' objects too.
  for (const Record& record : file.records()) {
    if (record.stripped || record.type == ClassId::PrefabInstance) continue;
    UnityObject& object = objects_.emplace_back(
        UnityObject{record.type, record.fields, &own.origin, false, objects_.size()});
    own.ids[record.id & kIdBits] = &object;
    if (!object.is_transform()) continue;
    if (own.root == nullptr && object["m_Father"].reference().is_null()) own.root = &object;
    if (!source_object(object.fields()).reference().is_null())
      saved_in_full.insert(instance_of(object.fields()));
  }

  std::unordered_map<std::int64_t, const Instance*> nested;
  for (const Record& record : file.records()) {
    const Field fields = fields_of(record);
    if (record.type != ClassId::PrefabInstance || record.stripped ||
        saved_in_full.contains(record.id) ||
        fields.either("m_IsPrefabAsset", "m_IsPrefabParent").flag())
      continue;
    const Instance& inner = instantiate(fields);
    nested[record.id] = &inner;
    if (inner.root != nullptr) own.ids[record.id & kIdBits] = inner.root;
    if (own.root == nullptr &&
        fields["m_Modification"]["m_TransformParent"].reference().is_null()) {
      own.root = inner.root;  // This file is a variant.
      own.ids_are_guessed = inner.ids_are_guessed;
    }
    // These are the ids by which a file further out names the instance's objects.
    if (open_.size() == 1) continue;
    for (const auto& [id, object] : inner.ids)
      own.ids.try_emplace((id ^ record.id) & kIdBits, object);
  }

  for (const Record& record : file.records()) {
    const auto inner = record.stripped ? nested.find(instance_of(fields_of(record))) : nested.end();
    if (inner == nested.end()) continue;
    UnityObject* object = inner->second->find(source_object(fields_of(record)).reference().id);
    // What hangs from a part that a model or a missing prefab lacks stays with its root.
    if (object == nullptr && inner->second->ids_are_guessed &&
        (record.type == ClassId::Transform || record.type == ClassId::RectTransform))
      object = inner->second->root;
    if (object != nullptr) own.ids[record.id & kIdBits] = object;
  }
  open_.pop_back();
  return own;
}

Prefabs::Instance& Prefabs::expand_source(const Field& source) {
  const auto [known, is_new] = sources_.try_emplace(source.reference().guid);
  try {
    if (is_new && known->first.empty())
      fail(source.where(), "this instance names no prefab", "unity-asset");
    if (is_new) {
      const std::filesystem::path file = assets_.locate(source, "prefab");
      known->second = extension_of(file) == ".prefab" ? &assets_.serialized(file, source.where())
                                                      : &models_.get(file, source.where()).prefab;
    }
  } catch (const Error& error) {
    known->second = error.diagnostic();
  }
  if (const auto* cause = std::get_if<Diagnostic>(&known->second)) return placeholder(*cause);
  const SerializedFile& file = *std::get<const SerializedFile*>(known->second);
  const bool holds_itself = std::ranges::any_of(
      open_, [&](const SerializedFile* outer) { return outer->path() == file.path(); });
  if (holds_itself || open_.size() > limits::kMaxNesting) {
    return placeholder({.where = source.where(),
                        .message = fmt::format("the prefab '{}' {}", utf8(file.path().filename()),
                                               holds_itself ? "holds an instance of itself"
                                                            : "is nested past the limit"),
                        .hint = "remove that instance from it"});
  }
  return expand(file);
}

Prefabs::Instance& Prefabs::placeholder(const Diagnostic& cause) {
  SerializedFile& file = placeholders_.emplace_back(utf8_path(cause.where.file));
  const NodeWriter write(file);
  write.record(ClassId::GameObject, 1, {write.text("m_Name", "missing prefab")});
  write.record(ClassId::Transform, 2, {write.reference("m_GameObject", 1)});
  write.record(ClassId::Missing, 3,
               {write.reference("m_GameObject", 1),
                write.text("cause", report_left_out(cause, assets_.diagnostics()))});
  Instance& instance = expand(file);
  instance.ids_are_guessed = true;
  return instance;
}

void Prefabs::adopt_root_ids(Instance& instance, const Field& modifications) {
  // Unity always saves these for the root's transform and its GameObject, and first for those.
  const UnityObject* owner = find((*instance.root)["m_GameObject"]);
  const std::pair<const char*, UnityObject*> marks[] = {
      {"m_LocalRotation.w", instance.root},
      {"m_Name", owner != nullptr ? &objects_[owner->index] : nullptr}};
  const std::vector<Field> all = modifications.children();
  for (const auto& mark : marks) {
    const auto target_of = [](const Field& each) { return each["target"].reference().id; };
    if (std::ranges::any_of(
            all, [&](const Field& each) { return instance.find(target_of(each)) == mark.second; }))
      continue;
    const auto first = std::ranges::find_if(all, [&](const Field& each) {
      return each["propertyPath"].text() == mark.first && instance.find(target_of(each)) == nullptr;
    });
    if (first != all.end() && mark.second != nullptr)
      instance.ids[target_of(*first) & kIdBits] = mark.second;
  }
}

void Prefabs::modify(Instance& instance, const Field& modifications) {
  // A list's size comes first, whatever the order in the file, so that its items can be set.
  for (const bool sizes : {true, false}) {
    for (const Field& modification : modifications.children()) {
      const std::string_view path = modification["propertyPath"].text();
      if (path.ends_with(".Array.size") != sizes || path.empty()) continue;
      UnityObject* target = instance.find(modification["target"].reference().id);
      if (target == nullptr) continue;  // Unity keeps those of objects that are gone.
      const Field value = modification["value"];
      const Field chosen = value.text().empty() && modification["objectReference"]
                               ? modification["objectReference"]
                               : value;
      // An empty value with a null reference clears a reference, or else a text or a number.
      const bool is_blank = value.text().empty() && chosen.reference().is_null();
      if (const Field used = is_blank && value ? value : chosen)
        apply_modification(target->node, path, used, instance.origin.instance, arena_);
    }
  }
}

Prefabs::Instance& Prefabs::instantiate(const Field& record) {
  const Field source = record.either("m_SourcePrefab", "m_ParentPrefab");
  Instance& instance = expand_source(source ? source : record);
  const Field changes = record["m_Modification"];
  if (instance.ids_are_guessed && instance.root != nullptr)
    adopt_root_ids(instance, changes["m_Modifications"]);
  modify(instance, changes["m_Modifications"]);
  for (const char* key : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
    for (const Field& removed : changes[key].children()) {
      if (UnityObject* object = instance.find(removed.reference().id)) object->removed = true;
    }
  }
  if (instance.root != nullptr && changes["m_TransformParent"])
    apply_modification(instance.root->node, "m_Father", changes["m_TransformParent"],
                       instance.origin.instance, arena_);
  return instance;
}

}  // namespace impasto
