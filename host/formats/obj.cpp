// Loads an OBJ file, and turns its parts into objects with the materials of its MTL files.
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "fail.h"
#include "files.h"
#include "mtl.h"
#include "obj_triangulation.h"
#include "os_paths.h"
#include "text.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

// The files that an `mtllib` statement names. Its text is tried as one path, which may have spaces,
// then as several paths, and then as a file name without its folder.
std::vector<fs::path> find_libraries(const fs::path& folder, const std::string& written) {
  const std::string name = written.substr(written.find_last_of("/\\") + 1);
  for (const std::vector<std::string>& names : {{written}, split_words(written), {name}}) {
    std::vector<fs::path> files;
    for (const std::string& one : names) files.push_back(resolve_path(folder, one));
    std::error_code error;
    if (std::ranges::all_of(files, [&](const fs::path& f) { return is_regular_file(f, error); }))
      return files;
  }
  return {};
}

// The materials of an OBJ file's libraries. Each is added to the model when first used.
class Materials {
 public:
  Materials(const ObjFile& obj, const ModelRequest& request, Diagnostics& diagnostics)
      : diagnostics_(diagnostics) {
    ModelTextures textures(request.project, diagnostics);
    std::set<fs::path> read;
    for (const auto& [written, where] : obj.libraries) {
      const std::vector<fs::path> files = find_libraries(request.file.parent_path(), written);
      if (files.empty()) {
        warn(diagnostics, where,
             fmt::format("'{}' is missing, so its materials are plain", written),
             "missing-material");
        told_ = true;
      }
      for (const fs::path& file : files) {
        if (!read.insert(file).second) continue;
        for (const ModelMaterial& material : read_mtl(file, textures, diagnostics))
          known_.emplace(material.name, material);
      }
    }
  }

  std::size_t index_in(Model& model, const ObjName& used) {
    const auto [entry, is_new] = indices_.try_emplace(used.name, model.materials.size());
    if (is_new) model.materials.push_back(find(used));
    return entry->second;
  }

 private:
  ModelMaterial find(const ObjName& used) const {
    constexpr float kPlain = 0.6F;  // The grey of a stand-in material.
    if (const auto found = known_.find(used.name); found != known_.end()) return found->second;
    for (const auto& [name, material] : known_) {
      if (same_letters(name, used.name)) return material;
    }
    // Blender writes these two names for faces that have no material.
    const bool none = used.name.empty() || used.name == "None" || used.name == "(null)";
    if (!none && !told_) {
      warn(diagnostics_, used.where,
           fmt::format("there is no material '{}', so it is plain", used.name), "missing-material",
           suggest_key(used.name, known_));
    }
    return {none ? "default" : used.name,
            {kPlain, kPlain, kPlain, 1},
            {.problem = none ? "" : fmt::format("the material '{}' is missing", used.name)}};
  }

  Diagnostics& diagnostics_;
  std::map<std::string, ModelMaterial> known_;
  std::map<std::string, std::size_t> indices_;
  bool told_ = false;  // A missing library was reported, so its materials need no warnings.
};

// Adds a mesh to the node of its group, as Unity imports it: an `o` statement starts no new node,
// and a node has one submesh for each material.
class GroupNodes {
 public:
  void add(std::string group, const Mesh& mesh, std::size_t material,
           std::vector<ModelNode>& nodes) {
    std::ranges::replace(group, ' ', '_');
    if (group.empty()) group = "default";
    const auto [node, is_new] = nodes_.try_emplace(group, nodes.size());
    if (is_new) nodes.push_back({group});
    std::shared_ptr<Mesh>& whole = meshes_[{node->second, material, mesh.topology}];
    if (!whole)
      nodes[node->second].submeshes.push_back({whole = std::make_shared<Mesh>(), material});
    append_mesh(*whole, mesh);
  }

 private:
  std::map<std::string, std::size_t> nodes_;
  std::map<std::tuple<std::size_t, std::size_t, Topology>, std::shared_ptr<Mesh>> meshes_;
};

}  // namespace

Model load_obj(const ModelRequest& request, Diagnostics& diagnostics) {
  const SourceLocation where{utf8(request.file)};
  WavefrontLines lines(read_text(request.file, request.named_at, limits::kMaxFileBytes),
                       where.file);
  const ObjFile obj = parse_obj(lines, diagnostics);
  Model model;
  if (obj.parts.empty()) return model;
  Materials materials(obj, request, diagnostics);
  const glm::mat4 scale{glm::mat3(request.project.scale)};
  Assimp::Importer importer;
  const aiScene& scene = triangulate(importer, obj, where, diagnostics);
  std::map<std::string, std::size_t> objects;
  GroupNodes groups;
  for (const aiMesh* source : std::span(scene.mMeshes, scene.mNumMeshes)) {
    const ObjPart& part = obj.parts.at(std::stoul(source->mName.C_Str()));
    const std::size_t material = materials.index_in(model, part.material);
    model.materials[material].vertex_colors |= source->HasVertexColors(0);
    Mesh mesh = import_mesh(*source, request.project.meshes, where);
    if (request.as_prefab) {
      transform_vertices(mesh, scale);
      groups.add(part.group, mesh, material, model.nodes);
      continue;
    }
    const auto [entry, is_new] = objects.try_emplace(part.object, model.objects.size());
    if (is_new) {
      model.objects.push_back(
          {.name = part.object.empty() ? utf8(request.file.stem()) : part.object,
           .transform = scale});
    }
    model.objects[entry->second].submeshes.push_back(
        {std::make_shared<Mesh>(std::move(mesh)), material});
  }
  return model;
}

}  // namespace impasto
