#include "model_assets.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "fail.h"
#include "files.h"
#include "model_ids.h"
#include "node_writer.h"
#include "os_paths.h"
#include "text.h"
#include "unity_model.h"

namespace impasto {
namespace {

// Puts one node above all others, named for the file. A lone top node may be that one itself.
std::vector<ModelNode> under_one_root(const Model& model, bool preserves_hierarchy) {
  const auto tops =
      std::ranges::count_if(model.nodes, [](const ModelNode& node) { return !node.parent; });
  if (tops == 1 && model.lone_node_is_root && !preserves_hierarchy) return model.nodes;
  std::vector<ModelNode> nodes(1);
  for (const ModelNode& node : model.nodes)
    nodes.emplace_back(node).parent = node.parent ? *node.parent + 1 : 0;
  return nodes;
}

// The n of a name that ends in _LODn.
std::optional<std::size_t> level_of(const std::string& name) {
  if (name.size() < 5 || !is_digit(name.back()) || lower(name.substr(name.size() - 5, 4)) != "_lod")
    return {};
  return name.back() - '0';
}

class PrefabWriter {
 public:
  PrefabWriter(const Model& model, const Field& importer, ModelAsset& asset)
      : model_(model),
        settings_(importer["meshes"]),
        asset_(asset),
        write_(asset.prefab),
        ids_(importer),
        nodes_(under_one_root(model, settings_["preserveHierarchy"].flag())) {}

  void run() {
    for (const ModelMaterial& material : model_.materials)
      asset_.materials.emplace(
          material_ids_.emplace_back(ids_.of_asset(ClassId::Material, material.name)), material);
    for (const ModelNode& node : nodes_) {
      const std::string path = node.parent ? parts_[*node.parent].path + '/' + node.name : "";
      parts_.push_back(
          {path, ids_.of_part(ClassId::GameObject, path), ids_.of_part(ClassId::Transform, path)});
      transforms_.try_emplace(node.name, parts_.back().transform);
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      write_object(i);
      if (!nodes_[i].submeshes.empty()) write_renderer(i);
    }
    write_lod_group();
  }

 private:
  struct Part {
    std::string path;
    std::int64_t object = 0, transform = 0, renderer = 0;
  };

  void write_object(std::size_t index) {
    const ModelNode& node = nodes_[index];
    // A mirror is written as a negative scale along x.
    glm::vec3 scale = scale_of(node.transform);
    if (glm::determinant(node.transform) < 0) scale.x = -scale.x;
    const glm::quat turn = glm::quat_cast(rotation_of(node.transform));
    write_.record(
        ClassId::GameObject, parts_[index].object,
        {write_.text("m_Name", node.parent ? node.name : utf8(asset_.prefab.path().stem()))});
    write_.record(ClassId::Transform, parts_[index].transform,
                  {write_.reference("m_GameObject", parts_[index].object),
                   write_.reference("m_Father", node.parent ? parts_[*node.parent].transform : 0),
                   write_.number("m_RootOrder", node.parent ? 0 : INT32_MAX),
                   write_.vector("m_LocalPosition", node.transform[3]),
                   write_.vector("m_LocalRotation", {turn.x, turn.y, turn.z, turn.w}),
                   write_.vector("m_LocalScale", {scale, 0})});
  }

  void write_renderer(std::size_t index) {
    const ModelNode& node = nodes_[index];
    Part& part = parts_[index];
    const std::int64_t mesh_id = ids_.of_asset(ClassId::Mesh, node.name);
    MeshAsset& mesh = asset_.meshes[mesh_id] = {
        .rigs = node.rigs, .bind_poses = node.bind_poses, .bones = node.bones};
    for (const LeftOut& lost : model_.left_out) mesh.approximate.push_back(lost.cause);
    if (model_.has_cameras_or_lights &&
        (settings_["importCameras"].flag() || settings_["importLights"].flag()))
      mesh.approximate.emplace_back(
          "the cameras and lights that Unity imports from its model are not used");
    std::vector<Node> materials, bones, weights;
    for (const Submesh& submesh : node.submeshes) {
      mesh.submeshes.push_back(submesh.mesh);
      materials.push_back(write_.reference("", material_ids_.at(submesh.material)));
    }
    for (const std::string& bone : node.bones)
      bones.push_back(write_.reference("", transforms_[bone]));
    for (const Rig& rig : node.rigs) {
      for (const Rig::Offset& offset : rig.offsets) {
        if (offset.shape >= weights.size() && settings_["importBlendShapes"].flag(true))
          weights.resize(offset.shape + 1);
      }
    }
    const bool is_skinned = !bones.empty() || !weights.empty();
    const Node owner = write_.reference("m_GameObject", part.object),
               shown = write_.reference("m_Mesh", mesh_id);
    const ClassId type = is_skinned ? ClassId::SkinnedMeshRenderer : ClassId::MeshRenderer;
    if (!is_skinned)
      write_.record(ClassId::MeshFilter, ids_.of_part(ClassId::MeshFilter, part.path),
                    {owner, shown});
    if (settings_["addColliders"].flag())
      write_.record(ClassId::MeshCollider, ids_.of_part(ClassId::MeshCollider, part.path),
                    {owner, shown});
    write_.record(type, part.renderer = ids_.of_part(type, part.path),
                  {owner, shown, write_.list("m_Materials", materials),
                   write_.list("m_Bones", bones), write_.list("m_BlendShapeWeights", weights)});
  }

  // Unity makes a LOD group on the root, of the nodes whose names end in _LOD0, _LOD1 and so on.
  void write_lod_group() {
    std::vector<std::vector<Node>> levels;
    std::vector<glm::mat4> to_root;
    Bounds bounds;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const ModelNode& node = nodes_[i];
      to_root.push_back(node.parent ? to_root[*node.parent] * node.transform : glm::mat4(1));
      const std::optional<std::size_t> level = level_of(node.name);
      if (!level || parts_[i].renderer == 0) continue;
      levels.resize(std::max(levels.size(), *level + 1));
      levels[*level].push_back(write_.map("", {write_.reference("renderer", parts_[i].renderer)}));
      for (const Submesh& submesh : node.submeshes)
        bounds.add(bounds_of(*submesh.mesh), to_root[i]);
    }
    if (levels.size() < 2 || bounds.empty()) return;
    const std::vector<Field> saved = settings_["lODScreenPercentages"].children();
    std::vector<Node> lods;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const float usual = i + 1 == levels.size() ? 0.01F : std::ldexp(0.25F, -static_cast<int>(i));
      lods.push_back(write_.map(
          "", {write_.number("screenRelativeHeight", i < saved.size() ? saved[i].number() : usual),
               write_.list("renderers", levels[i])}));
    }
    const glm::vec3 size = bounds.high - bounds.low;
    write_.record(
        ClassId::LodGroup, ids_.of_part(ClassId::LodGroup, ""),
        {write_.reference("m_GameObject", parts_[0].object),
         write_.vector("m_LocalReferencePoint", {bounds.centre(), 0}),
         write_.number("m_Size", std::max({size.x, size.y, size.z})), write_.list("m_LODs", lods)});
  }

  const Model& model_;
  const Field settings_;
  ModelAsset& asset_;
  const NodeWriter write_;
  ModelIds ids_;
  const std::vector<ModelNode> nodes_;
  std::vector<Part> parts_;  // As in `nodes_`.
  std::vector<std::int64_t> material_ids_;
  std::map<std::string, std::int64_t> transforms_;  // By their nodes' names.
};

std::unique_ptr<ModelAsset> import_model(const std::filesystem::path& file,
                                         const SourceLocation& named_at, Assets& assets) {
  if (!is_model(file)) {
    if (std::error_code error; !exists(file, error)) read_bytes(file, named_at);  // Throws.
    throw Error(ErrorKind::Unsupported,
                {Severity::Error, named_at,
                 fmt::format("'{}' is a kind of model that is not read", utf8(file.filename())),
                 "unsupported", "export it as FBX, OBJ or glTF"});
  }
  // Most of a model's own materials are never used. One that is, and that lacks a texture, says so.
  Diagnostics unused;
  const Model model = assets.index().shared().model({.file = file,
                                                     .named_at = named_at,
                                                     .project = project_of_model(file, assets),
                                                     .as_prefab = true},
                                                    unused);
  auto asset = std::make_unique<ModelAsset>(file);
  PrefabWriter(model, assets.importer(file, "ModelImporter"), *asset).run();
  return asset;
}

}  // namespace

const ModelAsset& ModelAssets::get(const std::filesystem::path& file,
                                   const SourceLocation& named_at) {
  const auto [known, is_new] = known_.try_emplace(file);
  try {
    if (is_new) known->second = import_model(file, named_at, assets_);
  } catch (const Error& error) {
    known->second.emplace<Error>(error);
  }
  if (const Error* error = std::get_if<Error>(&known->second)) throw *error;
  return *std::get<0>(known->second);
}

}  // namespace impasto
