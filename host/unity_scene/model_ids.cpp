#include "model_ids.h"

#include <fmt/core.h>

#include <charconv>

#include "hash.h"

namespace impasto {
namespace {

const char* class_name(ClassId type) {
  switch (type) {
    case ClassId::GameObject: return "GameObject";
    case ClassId::Transform: return "Transform";
    case ClassId::Material: return "Material";
    case ClassId::MeshRenderer: return "MeshRenderer";
    case ClassId::MeshFilter: return "MeshFilter";
    case ClassId::SkinnedMeshRenderer: return "SkinnedMeshRenderer";
    case ClassId::MeshCollider: return "MeshCollider";
    case ClassId::LodGroup: return "LODGroup";
    default: return "Mesh";
  }
}

}  // namespace

// A file that another importer reads, such as glTF, has ids of the newer kind.
ModelIds::ModelIds(const Field& importer)
    : second_generation_(!importer || importer["meshes"]["fileIdsGeneration"].integer(
                                          importer["fileIdsGeneration"].integer()) == 2) {
  constexpr std::int64_t kIdsPerClass = 100000;
  for (const Field& entry : importer["fileIDToRecycleName"].children()) {
    std::int64_t id = 0;
    std::from_chars(entry.key().data(), entry.key().data() + entry.key().size(), id);
    listed_.emplace(std::pair(static_cast<ClassId>(id / kIdsPerClass), entry.text()), id);
  }
  for (const Field& entry : importer["internalIDToNameTable"].children()) {
    for (const Field& id : entry["first"].children()) {
      std::int64_t type = 0;
      std::from_chars(id.key().data(), id.key().data() + id.key().size(), type);
      listed_.emplace(std::pair(static_cast<ClassId>(type), entry["second"].text()), id.integer());
    }
  }
}

std::int64_t ModelIds::next(ClassId type, const std::string& listed_name,
                            const std::string& hashed_name) {
  const std::pair key(type, listed_name);
  if (const auto listed = listed_.lower_bound(key); listed != listed_.end() && listed->first == key)
    return listed_.extract(listed).mapped();
  const std::string text = fmt::format("Type:{}->{}", class_name(type), hashed_name);
  return static_cast<std::int64_t>(xxhash64(fmt::format("{}{}", text, repeats_[text]++)));
}

std::int64_t ModelIds::of_asset(ClassId type, const std::string& name) {
  return next(type, name, name);
}

std::int64_t ModelIds::of_part(ClassId type, const std::string& path) {
  const std::string name = path.empty() ? "//RootNode" : path.substr(path.rfind('/') + 1);
  if (!second_generation_) return next(type, name, name);
  return next(type, name,
              "//RootNode/root" + path +
                  (type == ClassId::GameObject ? "" : "/" + std::string(class_name(type))));
}

}  // namespace impasto
