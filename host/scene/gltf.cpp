// A glTF scene's nodes as objects and a camera.
#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "geometry.h"
#include "gltf_mesh.h"
#include "gltf_pose.h"
#include "impasto/limits.h"

namespace impasto {
namespace {

class Converter {
 public:
  Converter(const ModelRequest& request, Diagnostics& diagnostics)
      : document_(request, diagnostics),
        materials_(gltf_materials(document_)),
        pose_(gltf_pose(document_, request.time)) {}

  Model run() {
    for (const GltfMaterial& material : materials_) model_.materials.push_back(material.material);
    for (const int index : pose_.shown) {
      const tinygltf::Node& node = gltf_.nodes[index];
      if (node.mesh >= 0) add_mesh(node, index);
      if (node.camera >= 0 && !model_.camera)
        add_camera(document_.at(gltf_.cameras, node.camera, "camera"), pose_.world[index]);
    }
    return std::move(model_);
  }

 private:
  std::vector<glm::mat4> joints_of(const tinygltf::Node& node) const {
    if (node.skin < 0) return {};
    const tinygltf::Skin& skin = document_.at(gltf_.skins, node.skin, "skin");
    const auto binds = skin.inverseBindMatrices < 0 ? std::vector<glm::vec4>{}
                                                    : document_.vectors(skin.inverseBindMatrices);
    std::vector<glm::mat4> joints;
    for (const int joint : skin.joints) {
      const std::size_t i = joints.size() * 4;
      joints.push_back(document_.at(pose_.world, joint, "node") *
                       (i + 4 <= binds.size()
                            ? glm::mat4(binds[i], binds[i + 1], binds[i + 2], binds[i + 3])
                            : glm::mat4(1)));
    }
    return joints;
  }

  std::vector<glm::mat4> instances_of(const tinygltf::Node& node) const {
    const tinygltf::Value& attributes =
        extension_member(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
    const auto read = [&](const char* name) {
      return attributes.Has(name) ? document_.vectors(attributes.Get(name).GetNumberAsInt())
                                  : std::vector<glm::vec4>{};
    };
    const auto translations = read("TRANSLATION");
    const auto rotations = read("ROTATION");
    const auto scales = read("SCALE");
    const std::size_t count =
        std::max({translations.size(), rotations.size(), scales.size(), std::size_t{1}});
    if (model_.objects.size() + count > limits::kMaxDraws)
      fail(document_.where, "this model is over the limit of draws", "limit");
    std::vector<glm::mat4> instances;
    for (std::size_t i = 0; i < count; ++i) {
      const auto value = [&](const std::vector<glm::vec4>& values, glm::vec4 otherwise) {
        return i < values.size() ? values[i] : otherwise;
      };
      instances.push_back(compose(value(translations, {}), value(rotations, {0, 0, 0, 1}),
                                  value(scales, glm::vec4(1))));
    }
    return instances;
  }

  std::vector<Submesh> build(const tinygltf::Mesh& source, const Deformation& deformation) {
    std::vector<Submesh> submeshes;
    for (const tinygltf::Primitive& primitive : source.primitives) {
      if (primitive.material >= 0) document_.at(gltf_.materials, primitive.material, "material");
      const std::size_t material =
          primitive.material < 0 ? gltf_.materials.size() : primitive.material;
      Mesh mesh = gltf_mesh(document_, primitive, materials_[material], deformation);
      model_.materials[material].vertex_colors |= !mesh[Attribute::Color].empty();
      if (!mesh.indices.empty())
        submeshes.push_back({std::make_shared<Mesh>(std::move(mesh)), material});
    }
    return submeshes;
  }

  void add_mesh(const tinygltf::Node& node, int index) {
    const tinygltf::Mesh& source = document_.at(gltf_.meshes, node.mesh, "mesh");
    const std::vector<glm::mat4> joints = joints_of(node);
    const auto [built, is_new] = meshes_.try_emplace({node.mesh, node.skin, pose_.weights[index]});
    if (is_new) built->second = build(source, {pose_.weights[index], joints});
    if (built->second.empty()) return;
    const std::string name = !node.name.empty()     ? node.name
                             : !source.name.empty() ? source.name
                                                    : fmt::format("node {}", index);
    const glm::mat4 world =
        joints.empty() ? pose_.world[index] : glm::mat4(1);  // Joints place a skin.
    const std::vector<glm::mat4> instances = instances_of(node);
    for (std::size_t i = 0; i < instances.size(); ++i) {
      model_.objects.push_back({.name = instances.size() > 1 ? fmt::format("{} {}", name, i) : name,
                                .submeshes = built->second,
                                .transform = mirror_x(world * instances[i])});
    }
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

  const GltfDocument document_;
  const tinygltf::Model& gltf_ = document_.gltf;
  const std::vector<GltfMaterial> materials_;
  const GltfPose pose_;
  std::map<std::tuple<int, int, std::vector<float>>, std::vector<Submesh>> meshes_;
  Model model_;
};

}  // namespace

Model load_gltf(const ModelRequest& request, Diagnostics& diagnostics) {
  return Converter(request, diagnostics).run();
}

}  // namespace impasto
