#include "shared_assets.h"

#include <fmt/core.h>

#include "file_log.h"
#include "os_paths.h"

namespace impasto {
namespace {

std::size_t bytes_of(const MaterialTexture& map) {
  return map.texture ? map.texture->bytes.size() : 0;
}

std::size_t bytes_of(const Model& model) {
  std::size_t bytes = 0;
  const auto add = [&](const std::vector<Submesh>& submeshes) {
    for (const Submesh& submesh : submeshes) {
      bytes += submesh.mesh->indices.size() * sizeof(std::uint32_t);
      for (const auto& stream : submesh.mesh->streams) bytes += stream.size() * sizeof(glm::vec4);
    }
  };
  for (const Object& object : model.objects) add(object.submeshes);
  for (const ModelNode& node : model.nodes) add(node.submeshes);
  for (const ModelMaterial& m : model.materials) {
    for (const auto* map :
         {&m.color_map, &m.normal_map, &m.emission_map, &m.occlusion_map, &m.gloss_map})
      bytes += bytes_of(*map);
  }
  return bytes;
}

}  // namespace

SharedAssets::Asset SharedAssets::get(const std::string& key, const Diagnostics& diagnostics,
                                      const std::function<Asset()>& load) {
  constexpr std::size_t kBytesOfAnEntry = 4096;
  if (room_ == 0) return load();
  const auto pass_on = [](const FileLog& files) {
    for (const auto& file : files.files()) log_file(file.first);
  };
  if (const auto known = by_key_.find(key); known != by_key_.end()) {
    entries_.splice(entries_.begin(), entries_, known->second);
    pass_on(known->second->files);
    return known->second->asset;
  }
  const std::size_t warnings = diagnostics.size();
  Entry entry{key};
  try {
    const FileLog::Recording recording(entry.files);
    entry.asset = load();
  } catch (const Error&) {
    pass_on(entry.files);
    throw;
  }
  pass_on(entry.files);
  entry.bytes =
      kBytesOfAnEntry + std::visit([](const auto& asset) { return bytes_of(asset); }, entry.asset);
  const bool is_new = seen_.insert(std::hash<std::string>{}(key)).second;
  if (is_new || diagnostics.size() != warnings || entry.bytes > room_)
    return std::move(entry.asset);
  for (used_ += entry.bytes; used_ > room_; entries_.pop_back()) {
    used_ -= entries_.back().bytes;
    by_key_.erase(entries_.back().key);
  }
  entries_.push_front(std::move(entry));
  by_key_[key] = entries_.begin();
  return entries_.front().asset;
}

MaterialTexture SharedAssets::texture(const std::filesystem::path& file,
                                      const Diagnostics& diagnostics,
                                      const std::function<MaterialTexture()>& load) {
  return std::get<MaterialTexture>(get("texture " + utf8(file), diagnostics, load));
}

Model SharedAssets::model(const ModelRequest& request, Diagnostics& diagnostics) {
  const std::string key =
      fmt::format("model {} {} {}", request.as_prefab, request.time, utf8(request.file));
  return std::get<Model>(get(key, diagnostics, [&] { return load_model(request, diagnostics); }));
}

}  // namespace impasto
