#include "gltf_mesh.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "geometry.h"
#include "gltf_accessor.h"

namespace impasto {
namespace {

struct Semantic {
  const char* name;
  int least, most;  // How many components are allowed. A morph target's tangents have three.
};

// glTF's name for each `Attribute`, in the enum's order.
constexpr std::array<Semantic, kAttributeCount> kSemantics = {{{"POSITION", 3, 3},
                                                               {"NORMAL", 3, 3},
                                                               {"TANGENT", 3, 4},
                                                               {"COLOR_0", 3, 4},
                                                               {"TEXCOORD_0", 2, 2},
                                                               {"TEXCOORD_1", 2, 2},
                                                               {"TEXCOORD_2", 2, 2},
                                                               {"TEXCOORD_3", 2, 2},
                                                               {"TEXCOORD_4", 2, 2},
                                                               {"TEXCOORD_5", 2, 2},
                                                               {"TEXCOORD_6", 2, 2},
                                                               {"TEXCOORD_7", 2, 2}}};
constexpr auto kFirstUv = static_cast<std::size_t>(Attribute::Uv0);

const tinygltf::Accessor& positions_of(const GltfDocument& document,
                                       const tinygltf::Primitive& primitive) {
  return document.at(document.gltf.accessors, primitive.attributes.at("POSITION"), "accessor");
}

Topology topology_of(const tinygltf::Primitive& primitive) {
  if (primitive.mode == TINYGLTF_MODE_POINTS) return Topology::Points;
  return primitive.mode < TINYGLTF_MODE_TRIANGLES ? Topology::Lines : Topology::Triangles;
}

// Whether the mode is a plain list, rather than a strip, loop or fan.
bool is_list(const tinygltf::Primitive& primitive) {
  return primitive.mode <= TINYGLTF_MODE_LINE || primitive.mode == TINYGLTF_MODE_TRIANGLES;
}

class Builder {
 public:
  Builder(const GltfDocument& document, const tinygltf::Primitive& primitive)
      : document_(document),
        primitive_(primitive),
        vertices_(positions_of(document, primitive).count),
        end_(vertices_) {
    if (primitive.indices >= 0) read_indices();
    for (std::size_t i = 0; i < kAttributeCount; ++i)
      mesh_.streams.at(i) = stream(primitive.attributes, kSemantics.at(i), {0, 0, 0, 1});
    if (primitive.indices < 0) {
      mesh_.indices.resize(vertices_);
      std::iota(mesh_.indices.begin(), mesh_.indices.end(), 0);
    }
  }

  void morph(std::span<const float> weights) {
    for (std::size_t target = 0; target < std::min(weights.size(), primitive_.targets.size());
         ++target) {
      for (std::size_t i = 0; i < kAttributeCount && weights[target] != 0; ++i) {
        const std::vector<glm::vec4> change =
            stream(primitive_.targets[target], kSemantics.at(i), glm::vec4(0));
        std::vector<glm::vec4>& values = mesh_.streams.at(i);
        for (std::size_t v = 0; v < std::min(change.size(), values.size()); ++v)
          values[v] += change[v] * weights[target];
      }
    }
  }

  void skin(std::span<const glm::mat4> joints) {
    if (joints.empty()) return;
    std::vector blends(mesh_.vertex_count(), glm::mat4(0));
    for (int set = 0; primitive_.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
      const auto read = [&](const char* name) {
        return stream(primitive_.attributes, {fmt::format("{}_{}", name, set).c_str(), 4, 4}, {});
      };
      const std::vector<glm::vec4> indices = read("JOINTS");
      const std::vector<glm::vec4> weights = read("WEIGHTS");
      if (weights.size() != indices.size())
        document_.fail_here("a primitive has joints, and no weights for them");
      for (std::size_t i = 0; i < weights.size() * 4; ++i) {
        const float joint = indices[i / 4][static_cast<int>(i % 4)];
        const float weight = weights[i / 4][static_cast<int>(i % 4)];
        if (weight == 0) continue;
        if (!(joint >= 0 && joint < static_cast<float>(joints.size())))
          document_.fail_here("a vertex names a joint that its skin lacks");
        blends[i / 4] += joints[static_cast<std::size_t>(joint)] * weight;
      }
    }
    // The last element is the sum of the weights, so dividing by it normalises them.
    for (glm::mat4& blend : blends) blend = blend[3].w > 0 ? blend / blend[3].w : glm::mat4(1);
    blends_ = std::move(blends);
  }

  // Fills the UV streams as the material asks, then flips V: glTF's runs down, and Unity's up.
  void place_uvs(const GltfUvLayout& layout) {
    std::map<Attribute, std::vector<glm::vec4>> placed;
    for (const auto& [attribute, from] : layout) {
      const std::size_t source = kFirstUv + from.set;
      if (source >= kAttributeCount || mesh_.streams.at(source).empty()) {
        document_.warn_here(
            fmt::format("a material's texture needs TEXCOORD_{}, which its mesh lacks", from.set),
            "missing-uvs");
      } else if (source != static_cast<std::size_t>(attribute) || from.transform != glm::mat3(1)) {
        for (glm::vec4& uv : placed[attribute] = mesh_.streams.at(source))
          uv = {glm::vec2(from.transform * glm::vec3(uv.x, uv.y, 1)), 0, 1};
      }
    }
    for (auto& [attribute, uvs] : placed) mesh_[attribute] = std::move(uvs);
    for (std::size_t i = kFirstUv; i < kAttributeCount; ++i) {
      for (glm::vec4& uv : mesh_.streams.at(i)) uv.y = 1 - uv.y;
    }
    if (layout.contains(kNormalMapUvs)) tangent_uvs_ = kNormalMapUvs;
  }

  Mesh finish() {
    make_list();
    if (!blends_.empty()) transform_each_vertex(mesh_, blends_);
    mirror_x(mesh_);
    complete_mesh(mesh_, tangent_uvs_);
    return std::move(mesh_);
  }

 private:
  // Reads the indices. Many primitives may share one large vertex list, so a primitive whose
  // indices span at most half of it takes only that range.
  void read_indices() {
    mesh_.indices = GltfAccessor(document_, primitive_.indices, "indices", 1, 1).indices();
    std::uint32_t low = ~0U;
    std::uint32_t high = 0;
    for (const std::uint32_t index : mesh_.indices) {
      low = std::min(low, index);
      high = std::max(high, index);
    }
    if (high >= vertices_) {
      document_.fail_here(
          fmt::format("the index {} is past the last of {} vertices", high, vertices_));
    }
    if (high - low >= vertices_ / 2) return;
    first_ = low;
    end_ = high + 1;
    for (std::uint32_t& index : mesh_.indices) index -= low;
  }

  std::vector<glm::vec4> stream(const std::map<std::string, int>& attributes,
                                const Semantic& semantic, glm::vec4 blank) const {
    const auto found = attributes.find(semantic.name);
    if (found == attributes.end()) return {};
    const GltfAccessor accessor(document_, found->second, semantic.name, semantic.least,
                                semantic.most);
    if (accessor.count() != vertices_) {
      document_.fail_here(fmt::format("{} has {} values for {} vertices", semantic.name,
                                      accessor.count(), vertices_));
    }
    return accessor.vectors(blank, first_, end_);
  }

  // Expands a strip, loop or fan into a plain list.
  void make_list() {
    std::vector<std::uint32_t>& indices = mesh_.indices;
    mesh_.topology = topology_of(primitive_);
    if (is_list(primitive_)) return;
    std::vector<std::uint32_t> order = std::exchange(indices, {});
    if (mesh_.topology == Topology::Lines) {
      if (primitive_.mode == TINYGLTF_MODE_LINE_LOOP) order.push_back(order.front());
      for (std::size_t i = 0; i + 1 < order.size(); ++i)
        indices.insert(indices.end(), {order[i], order[i + 1]});
      return;
    }
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
      if (primitive_.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
        indices.insert(indices.end(), {order[i + 1], order[i + 2], order[0]});
      } else {
        // Every second triangle of a strip swaps two corners, to keep the winding.
        indices.insert(indices.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
      }
    }
  }

  const GltfDocument& document_;
  const tinygltf::Primitive& primitive_;
  const std::size_t vertices_;
  std::size_t first_ = 0, end_;  // The range of the accessors' vertices that the mesh takes.
  Attribute tangent_uvs_ = Attribute::Uv0;
  std::vector<glm::mat4> blends_;  // Each vertex's skinning matrix; none without a skin.
  Mesh mesh_;
};

}  // namespace

std::size_t primitives_in(const GltfDocument& document, const tinygltf::Primitive& primitive) {
  if (primitive.mode < 0 || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
    document.fail_here(fmt::format("a primitive has the unknown mode {}", primitive.mode));
  const std::size_t vertices = positions_of(document, primitive).count;
  const std::size_t corners =
      primitive.indices < 0
          ? vertices
          : document.at(document.gltf.accessors, primitive.indices, "accessor").count;
  const Topology topology = topology_of(primitive);
  const std::size_t each = corners_of(topology);
  const std::size_t shared = primitive.mode == TINYGLTF_MODE_LINE_LOOP ? 0 : each - 1;
  const std::size_t primitives = is_list(primitive) ? corners / each
                                 : corners < each   ? 0
                                                    : corners - shared;
  check_mesh_triangles(std::max(primitives, vertices / 3), document.where);
  if (is_list(primitive) && corners % each != 0)
    document.fail_here(fmt::format("a list of {} has {} corners", name_of(topology), corners));
  return primitives;
}

Mesh gltf_mesh(const GltfDocument& document, const tinygltf::Primitive& primitive,
               const GltfUvLayout& uvs, const Deformation& deformation) {
  if (primitives_in(document, primitive) == 0) return {};
  Builder builder(document, primitive);
  builder.morph(deformation.weights);
  builder.skin(deformation.joints);
  builder.place_uvs(uvs);
  return builder.finish();
}

}  // namespace impasto
