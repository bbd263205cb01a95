#include "gltf_mesh.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "geometry.h"

namespace impasto {
namespace {

constexpr std::array<const char*, kAttributeCount> kNames = {
    "POSITION",   "NORMAL",     "TANGENT",    "COLOR_0",    "TEXCOORD_0", "TEXCOORD_1",
    "TEXCOORD_2", "TEXCOORD_3", "TEXCOORD_4", "TEXCOORD_5", "TEXCOORD_6", "TEXCOORD_7"};
constexpr auto kFirstUv = static_cast<std::size_t>(Attribute::Uv0);

class Builder {
 public:
  Builder(const GltfDocument& document, const tinygltf::Primitive& primitive)
      : document_(document), primitive_(primitive) {
    for (std::size_t i = 0; i < kAttributeCount; ++i)
      mesh_.streams.at(i) = stream(primitive.attributes, kNames.at(i), {0, 0, 0, 1});
  }

  void morph(std::span<const float> weights) {
    for (std::size_t target = 0; target < std::min(weights.size(), primitive_.targets.size());
         ++target) {
      for (std::size_t i = 0; i < kAttributeCount && weights[target] != 0; ++i) {
        const std::vector<glm::vec4> change =
            stream(primitive_.targets[target], kNames.at(i), glm::vec4(0));
        std::vector<glm::vec4>& values = mesh_.streams.at(i);
        for (std::size_t v = 0; v < std::min(change.size(), values.size()); ++v)
          values[v] += change[v] * weights[target];
      }
    }
  }

  void skin(std::span<const glm::mat4> joints) {
    if (joints.empty() || !primitive_.attributes.contains("JOINTS_0")) return;
    std::vector blends(mesh_.vertex_count(), glm::mat4(0));
    for (int set = 0; primitive_.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
      const auto indices =
          stream(primitive_.attributes, fmt::format("JOINTS_{}", set), glm::vec4(0));
      const auto weights =
          stream(primitive_.attributes, fmt::format("WEIGHTS_{}", set), glm::vec4(0));
      for (std::size_t i = 0; i < weights.size() * 4; ++i) {
        const float joint = indices[i / 4][static_cast<int>(i % 4)];
        const float weight = weights[i / 4][static_cast<int>(i % 4)];
        if (weight == 0) continue;
        if (!(joint >= 0 && joint < static_cast<float>(joints.size())))
          document_.fail_here("a vertex names a joint that its skin lacks");
        blends[i / 4] += joints[static_cast<std::size_t>(joint)] * weight;
      }
    }
    for (std::size_t v = 0; v < blends.size(); ++v) {
      const glm::mat4 blend = blends[v][3].w > 0 ? blends[v] / blends[v][3].w : glm::mat4(1);
      mesh_[Attribute::Position][v] = blend * mesh_[Attribute::Position][v];
      for (const Attribute attribute : {Attribute::Normal, Attribute::Tangent}) {
        if (mesh_[attribute].empty()) continue;
        glm::vec4& value = mesh_[attribute][v];
        value = {unit_or(glm::mat3(blend) * glm::vec3(value), value), value.w};
      }
    }
  }

  // Unity's shaders read the first set, so the material's own coordinates go there.
  void place_uvs(const GltfMaterial& material) {
    if (material.uv_set > 0 && material.uv_set < static_cast<int>(kAttributeCount - kFirstUv)) {
      mesh_[Attribute::Uv0] = mesh_.streams.at(kFirstUv + material.uv_set);
    }
    for (glm::vec4& uv : mesh_[Attribute::Uv0])
      uv = {glm::vec2(material.uv_transform * glm::vec3(uv.x, uv.y, 1)), 0, 1};
    for (std::size_t i = kFirstUv; i < kAttributeCount; ++i) {
      for (glm::vec4& uv : mesh_.streams.at(i)) uv.y = 1 - uv.y;
    }
  }

  Mesh finish() {
    std::vector<std::uint32_t> order(mesh_.vertex_count());
    std::iota(order.begin(), order.end(), 0);
    if (primitive_.indices >= 0) order = document_.integers(primitive_.indices);
    if (const auto past =
            std::ranges::find_if(order, [&](std::uint32_t i) { return i >= mesh_.vertex_count(); });
        past != order.end()) {
      document_.fail_here(
          fmt::format("the index {} is past the last of {} vertices", *past, mesh_.vertex_count()));
    }
    triangulate(std::move(order));
    mirror_x(mesh_);
    complete_mesh(mesh_);
    return std::move(mesh_);
  }

 private:
  std::vector<glm::vec4> stream(const std::map<std::string, int>& attributes,
                                const std::string& name, glm::vec4 blank) const {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return {};
    std::vector<glm::vec4> values = document_.vectors(found->second, blank);
    if (name != kNames[0] && values.size() != mesh_.vertex_count()) {
      document_.fail_here(fmt::format("{} has {} values for {} vertices", name, values.size(),
                                      mesh_.vertex_count()));
    }
    return values;
  }

  void triangulate(std::vector<std::uint32_t> order) {
    std::vector<std::uint32_t>& indices = mesh_.indices;
    if (primitive_.mode == TINYGLTF_MODE_TRIANGLES) {
      if (order.size() % 3 != 0)
        document_.fail_here("the indices of a list of triangles are not a multiple of three");
      indices = std::move(order);
      return;
    }
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
      if (primitive_.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
        indices.insert(indices.end(), {order[i + 1], order[i + 2], order[0]});
      } else {
        indices.insert(indices.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
      }
    }
  }

  const GltfDocument& document_;
  const tinygltf::Primitive& primitive_;
  Mesh mesh_;
};

}  // namespace

Mesh gltf_mesh(const GltfDocument& document, const tinygltf::Primitive& primitive,
               const GltfMaterial& material, const Deformation& deformation) {
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    document.warn_here("its points and lines are not drawn");
    return {};
  }
  if (!primitive.attributes.contains(kNames[0])) document.fail_here("a primitive has no positions");
  Builder builder(document, primitive);
  builder.morph(deformation.weights);
  builder.skin(deformation.joints);
  builder.place_uvs(material);
  return builder.finish();
}

}  // namespace impasto
