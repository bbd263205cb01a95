// Loads a glTF file, and turns the nodes of its default scene into objects and a camera.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fail.h"
#include "geometry.h"
#include "gltf_accessor.h"
#include "gltf_mesh.h"
#include "gltf_pose.h"

namespace impasto {
namespace {

const tinygltf::Value& instance_attributes(const tinygltf::Node& node) {
  return extension_member(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
}

// How many instances EXT_mesh_gpu_instancing gives the node; 1 without the extension.
std::size_t instance_count(const GltfDocument& document, const tinygltf::Node& node) {
  const tinygltf::Value& attributes = instance_attributes(node);
  std::optional<std::size_t> count;
  for (const std::string& name : attributes.Keys()) {
    const std::size_t own =
        document.at(document.gltf.accessors, attributes.Get(name).GetNumberAsInt(), "accessor")
            .count;
    if (count.value_or(own) != own)
      document.fail_here("the attributes of a node's instances differ in number");
    count = own;
  }
  return count.value_or(1);
}

// Checks the limits on draws and triangles from the counts that the file states, before any buffer
// is read.
void check_size(const GltfDocument& document, const std::vector<int>& shown) {
  std::vector<std::uint64_t> by_mesh;
  for (const tinygltf::Mesh& mesh : document.gltf.meshes) {
    by_mesh.push_back(0);
    for (const tinygltf::Primitive& primitive : mesh.primitives)
      by_mesh.back() += primitives_in(document, primitive);
  }
  std::uint64_t draws = 0;
  std::uint64_t triangles = 0;
  for (const int index : shown) {
    const tinygltf::Node& node = document.gltf.nodes[index];
    if (node.mesh < 0) continue;
    const std::uint64_t instances = instance_count(document, node);
    const tinygltf::Mesh& mesh = document.at(document.gltf.meshes, node.mesh, "mesh");
    check_draws(draws += instances * mesh.primitives.size(), document.where);
    check_scene_triangles(triangles += instances * by_mesh[node.mesh], document.where);
  }
}

// Tells the user when the file has several scenes, cameras or animations, since only one is used.
void note_choices(const GltfDocument& document) {
  const auto choice = [&](std::size_t count, const char* things, const char* taken) {
    if (count < 2) return;
    note(document.diagnostics(), document.where,
         fmt::format("of its {} {}, only the {} is used", count, things, taken));
  };
  choice(document.gltf.scenes.size(), "scenes", "default one");
  choice(document.gltf.cameras.size(), "cameras", "first");
  choice(document.gltf.animations.size(), "animations", "first");
}

class Converter {
 public:
  Converter(const GltfDocument& document, float time)
      : document_(document),
        pose_(gltf_pose(document, time)),
        materials_(gltf_materials(document)) {}

  Model run(const std::vector<int>& shown, bool as_prefab) {
    for (const GltfMaterial& material : materials_) model_.materials.push_back(material.material);
    for (const int index : shown) {
      const tinygltf::Node& node = gltf_.nodes[index];
      if (node.mesh >= 0) add_mesh(node, index);
      if (as_prefab) add_node(node, index);
      if (node.camera >= 0 && !model_.camera)
        add_camera(document_.at(gltf_.cameras, node.camera, "camera"), pose_.world[index]);
    }
    model_.posed = !gltf_.animations.empty();
    return std::move(model_);
  }

 private:
  // The node's skinning matrices, from bind pose to world; empty if it has no skin.
  std::vector<glm::mat4> joints_of(const tinygltf::Node& node) const {
    if (node.skin < 0) return {};
    const tinygltf::Skin& skin = document_.at(gltf_.skins, node.skin, "skin");
    std::vector<glm::mat4> joints;
    for (const int joint : skin.joints) joints.push_back(document_.at(pose_.world, joint, "node"));
    if (skin.inverseBindMatrices < 0) return joints;
    const std::vector<glm::vec4> binds =
        GltfAccessor(document_, skin.inverseBindMatrices, "inverse bind matrices", 16, 16)
            .vectors();
    if (binds.size() < joints.size() * 4)
      document_.fail_here("a skin has more joints than inverse bind matrices");
    for (std::size_t i = 0; i < joints.size(); ++i)
      joints[i] *= glm::mat4(binds[4 * i], binds[4 * i + 1], binds[4 * i + 2], binds[4 * i + 3]);
    return joints;
  }

  std::vector<glm::mat4> instances_of(const tinygltf::Node& node) const {
    const tinygltf::Value& attributes = instance_attributes(node);
    const std::size_t count = instance_count(document_, node);
    const auto read = [&](const char* name, int components, glm::vec4 otherwise) {
      if (!attributes.Has(name)) return std::vector(count, otherwise);
      return GltfAccessor(document_, attributes.Get(name).GetNumberAsInt(), name, components,
                          components)
          .vectors();
    };
    const auto translations = read("TRANSLATION", 3, glm::vec4(0));
    const auto rotations = read("ROTATION", 4, {0, 0, 0, 1});
    const auto scales = read("SCALE", 3, glm::vec4(1));
    std::vector<glm::mat4> instances;
    for (std::size_t i = 0; i < count; ++i)
      instances.push_back(compose(translations[i], rotations[i], scales[i]));
    return instances;
  }

  // Converts a primitive, or reuses an earlier mesh: primitives that differ only in material share
  // one, unless the material transforms or rearranges the UVs.
  Submesh build(const tinygltf::Primitive& primitive, int skin, const Deformation& deformation) {
    if (primitive.material >= 0) document_.at(gltf_.materials, primitive.material, "material");
    // A primitive without a material gets the default, which follows the file's own materials.
    const std::size_t material =
        primitive.material < 0 ? gltf_.materials.size() : primitive.material;
    const GltfUvLayout& uvs = materials_[material].uvs;
    const bool plain_uvs = uvs.empty() || uvs == GltfUvLayout{{Attribute::Uv0, {}}};
    std::shared_ptr<const Mesh>& mesh =
        meshes_[{primitive.attributes,
                 primitive.targets,
                 {deformation.weights.begin(), deformation.weights.end()},
                 {primitive.indices, primitive.mode, skin, plain_uvs ? -1 : primitive.material}}];
    if (!mesh) mesh = std::make_shared<Mesh>(gltf_mesh(document_, primitive, uvs, deformation));
    model_.materials[material].vertex_colors |= !(*mesh)[Attribute::Color].empty();
    return {mesh, material};
  }

  void add_mesh(const tinygltf::Node& node, int index) {
    const tinygltf::Mesh& source = gltf_.meshes[node.mesh];
    const bool skinned = std::ranges::any_of(source.primitives, [](const tinygltf::Primitive& p) {
      return p.attributes.contains("JOINTS_0");
    });
    const std::vector<glm::mat4> joints = skinned ? joints_of(node) : std::vector<glm::mat4>{};
    const std::vector<float>& weights = pose_.weights[index];
    if (!std::ranges::all_of(weights, [](float weight) { return std::isfinite(weight); }))
      document_.fail_here("a morph target's weight is not a finite number");
    std::vector<Submesh> submeshes;
    for (const tinygltf::Primitive& primitive : source.primitives) {
      Submesh submesh = build(primitive, node.skin, {weights, joints});
      if (!submesh.mesh->indices.empty()) submeshes.push_back(std::move(submesh));
    }
    if (submeshes.empty()) return;
    const std::string name = !node.name.empty()     ? node.name
                             : !source.name.empty() ? source.name
                                                    : fmt::format("node {}", index);
    const glm::mat4 world =
        // Joint matrices already give world space.
        joints.empty() ? pose_.world[index] : glm::mat4(1);
    const std::vector<glm::mat4> instances = instances_of(node);
    for (std::size_t i = 0; i < instances.size(); ++i) {
      model_.objects.push_back({.name = instances.size() > 1 ? fmt::format("{} {}", name, i) : name,
                                .submeshes = submeshes,
                                .transform = mirror_x(world * instances[i])});
    }
  }

  // Makes a `ModelNode` of the node, and moves the objects that `add_mesh` has just made into it.
  void add_node(const tinygltf::Node& source, int index) {
    const auto parent = parents_.find(index);
    const glm::mat4 world = mirror_x(pose_.world[index]);
    ModelNode node{.name = source.name.empty() ? fmt::format("Node-{}", index) : source.name,
                   .transform = world};
    if (parent != parents_.end()) {
      node.parent = parent->second.first;
      node.transform = safe_inverse(parent->second.second) * world;
    }
    for (const Object& object : std::exchange(model_.objects, {})) {
      for (Submesh submesh : object.submeshes) {
        if (object.transform != world) {  // It is skinned, or an instance.
          Mesh moved = *submesh.mesh;
          transform_vertices(moved, safe_inverse(world) * object.transform);
          submesh.mesh = std::make_shared<Mesh>(std::move(moved));
        }
        node.submeshes.push_back(std::move(submesh));
      }
    }
    for (const int child : source.children) parents_[child] = {model_.nodes.size(), world};
    model_.nodes.push_back(std::move(node));
  }

  void add_camera(const tinygltf::Camera& source, const glm::mat4& world) {
    constexpr double kEndless = 1e6;  // Times the near plane, for a camera with no far plane.
    const glm::mat4 place = mirror_x(world);
    Camera camera{.automatic = false,
                  .position = place[3],
                  .forward = unit_or(-place[2], {0, 0, 1}),
                  .up = unit_or(place[1], {0, 1, 0})};
    const tinygltf::PerspectiveCamera& lens = source.perspective;
    if (source.type == "orthographic") {
      camera.orthographic_size = static_cast<float>(source.orthographic.ymag);
      camera.near_plane = static_cast<float>(source.orthographic.znear);
      camera.far_plane = static_cast<float>(source.orthographic.zfar);
    } else {
      camera.fov = static_cast<float>(glm::degrees(lens.yfov));
      camera.near_plane = static_cast<float>(lens.znear);
      camera.far_plane = static_cast<float>(lens.zfar > 0 ? lens.zfar : lens.znear * kEndless);
    }
    const bool sees = camera.orthographic_size
                          ? *camera.orthographic_size != 0
                          : camera.near_plane > 0 && camera.fov > 0 && camera.fov < 180;
    if (!sees || camera.near_plane >= camera.far_plane)
      document_.fail_here("its camera has no volume to see");
    model_.camera = camera;
  }

  using Accessors = std::map<std::string, int>;
  // What decides a mesh's content: attributes, morph targets, their weights, and then the index
  // accessor, mode, skin and (if it changes the UVs) material.
  using MeshKey =
      std::tuple<Accessors, std::vector<Accessors>, std::vector<float>, std::array<int, 4>>;

  const GltfDocument& document_;
  const tinygltf::Model& gltf_ = document_.gltf;
  const GltfPose pose_;
  const std::vector<GltfMaterial> materials_;
  std::map<MeshKey, std::shared_ptr<const Mesh>> meshes_;
  // By glTF node: its parent in `Model::nodes`, and that one's transform to the world.
  std::map<int, std::pair<std::size_t, glm::mat4>> parents_;
  Model model_;
};

}  // namespace

Model load_gltf(const ModelRequest& request, Diagnostics& diagnostics) {
  GltfDocument document(request, diagnostics);
  const std::vector<int> shown = shown_nodes(document);
  check_size(document, shown);
  note_choices(document);
  expand_draco(document);
  return Converter(document, request.time).run(shown, request.as_prefab);
}

}  // namespace impasto
