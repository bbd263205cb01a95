#include "model.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fail.h"
#include "files.h"
#include "os_paths.h"

namespace impasto {
namespace {

bool is_finite(const glm::vec4& v) { return std::isfinite(v.x + v.y + v.z + v.w); }

// Fails on a position or transform that is not finite, whose triangles would otherwise vanish
// silently.
void check_finite(const Model& model, const SourceLocation& where) {
  std::set<const Mesh*> seen;
  for (const Object& object : model.objects) {
    bool finite = is_finite(object.transform * glm::vec4(1));
    for (const Submesh& submesh : object.submeshes) {
      if (seen.insert(submesh.mesh.get()).second)
        finite &= std::ranges::all_of((*submesh.mesh)[Attribute::Position], is_finite);
    }
    if (!finite)
      fail(where, fmt::format("'{}' has positions that are not finite", object.name), "model");
  }
}

// Points and lines without normals cannot be lit, so they get an unlit copy of their material, as
// glTF advises.
void unlight_meshes_without_normals(Model& model) {
  std::map<std::size_t, std::size_t> copies;
  for (Object& object : model.objects) {
    for (Submesh& submesh : object.submeshes) {
      if (!(*submesh.mesh)[Attribute::Normal].empty()) continue;
      const auto [copy, is_new] = copies.try_emplace(submesh.material, model.materials.size());
      if (is_new)
        model.materials.emplace_back(ModelMaterial(model.materials[submesh.material])).unlit = true;
      submesh.material = copy->second;
    }
  }
}

// Copies the reader's warnings into the model, so that a report can say what is left out and which
// objects are only approximate.
void account_for(const Diagnostics& warnings, Model& model) {
  for (const Diagnostic& warning : warnings) {
    if (warning.rule == kLeftOutRule) {
      model.left_out.push_back(
          {utf8(utf8_path(warning.where.file).stem()), "MeshRenderer", warning.message});
    }
    if (warning.rule != "unsupported" && warning.rule != "missing-uvs") continue;
    for (Object& object : model.objects) object.approximate.push_back(warning.message);
  }
}

}  // namespace

bool is_model(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".gltf" || extension == ".glb" || extension == ".obj" || extension == ".fbx";
}

Model load_model(const ModelRequest& request, Diagnostics& diagnostics) {
  const std::string extension = extension_of(request.file);
  const auto load = extension == ".obj" ? load_obj : extension == ".fbx" ? load_fbx : load_gltf;
  Diagnostics found;
  Model model = load(request, found);
  account_for(found, model);
  diagnostics.insert(diagnostics.end(), found.begin(), found.end());
  if (request.as_prefab) return model;
  if (model.objects.empty()) {
    fail({utf8(request.file)}, "this model has no triangles, lines or points to draw", "model");
  }
  check_finite(model, {utf8(request.file)});
  unlight_meshes_without_normals(model);
  return model;
}

void set_image(MaterialTexture& map, std::shared_ptr<const Texture> image,
               const std::string& what) {
  map.problem = image ? "" : fmt::format("the texture {} is missing, or cannot be read", what);
  map.texture = std::move(image);
}

void check_draws(std::uint64_t objects, const SourceLocation& where) {
  if (objects <= limits::kMaxDraws) return;
  fail(where, fmt::format("this is over the limit of {} draws", limits::kMaxDraws), "limit");
}

void check_mesh_triangles(std::uint64_t triangles, const SourceLocation& where) {
  if (triangles <= limits::kMaxMeshTriangles) return;
  fail(where, fmt::format("a mesh is over the limit of {} triangles", limits::kMaxMeshTriangles),
       "limit");
}

void check_scene_triangles(std::uint64_t triangles, const SourceLocation& where) {
  if (triangles <= limits::kMaxSceneTriangles) return;
  fail(where,
       fmt::format("this is over the limit of {} triangles in a scene", limits::kMaxSceneTriangles),
       "limit");
}

}  // namespace impasto
