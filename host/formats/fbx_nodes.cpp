#include "fbx_nodes.h"

#include <assimp/version.h>
#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "impasto/limits.h"

namespace impasto {
namespace {

// For each vertex of an imported mesh, the one of assimp's that it came from. Importing keeps the
// faces in order, but swaps the last two corners of a triangle.
std::vector<unsigned> sources_of(const Mesh& mesh, const aiMesh& source) {
  std::vector<unsigned> sources(mesh.vertex_count());
  const std::uint32_t corners = corners_of(mesh.topology);
  for (std::size_t i = 0; i < mesh.indices.size(); ++i)
    sources[mesh.indices[i]] =
        source.mFaces[i / corners].mIndices[corners == 3 ? (3 - i % 3) % 3 : i % corners];
  return sources;
}

class NodeReader {
 public:
  NodeReader(const aiScene& scene, const std::vector<Submesh>& meshes, float scale,
             const SourceLocation& where)
      : scene_(scene), meshes_(meshes), scale_(scale), where_(where) {}

  std::vector<ModelNode> run(const glm::mat3& axes) {
    add_children(*scene_.mRootNode, {.local = glm::mat4(axes)});
    // A bind pose leads into the bone's space as the file has it, and must end at the bone's pivot.
    for (ModelNode& node : nodes_) {
      for (std::size_t i = 0; i < node.bones.size(); ++i) {
        const auto pivot = pivots_.find(node.bones[i]);
        if (pivot != pivots_.end())
          node.bind_poses[i] = glm::inverse(pivot->second) * node.bind_poses[i];
      }
    }
    return std::move(nodes_);
  }

 private:
  // What has been gathered since the last node of the file. The matrices are in the file's units.
  struct Chain {
    std::optional<std::size_t> parent;
    int depth = 0;
    glm::mat4 local{1}, pivot{1};
    glm::mat4 geometric{1};  // It moves the node's mesh, and not its children.
    glm::mat4 above{1};      // From the space of assimp's previous node to the file's.
    // Before version 5.3, assimp takes only this much of `above` into a bone's offset.
    glm::mat4 nearest{1};
  };

  glm::mat4 to_unity(glm::mat4 transform) const {
    transform[3] *= glm::vec4(scale_, scale_, scale_, 1);
    return mirror_x(transform);
  }

  void add_children(const aiNode& parent, const Chain& before) {
    check_fbx_depth(before.depth, where_);
    for (const aiNode* node : std::span(parent.mChildren, parent.mNumChildren)) {
      const glm::mat4 own = to_glm(node->mTransformation);
      const std::string_view kind = helper_kind(*node);
      Chain chain = before;
      chain.above *= own;
      chain.nearest *= own;
      if (!kind.starts_with("Geometric")) {
        chain.local *= own;
      } else if (kind.ends_with("Inverse")) {
        chain.nearest = own;  // These follow a node, and undo its geometric transform.
      } else {
        chain.geometric *= own;
      }
      if (kind == "RotationPivot") chain.pivot = own;
      if (kind.empty()) {
        add_node(*node, chain);
        chain = {.parent = nodes_.size() - 1,
                 .depth = chain.depth + 1,
                 .local = glm::inverse(chain.pivot),
                 .above = chain.above,
                 .nearest = own};
      }
      add_children(*node, chain);
    }
  }

  void add_node(const aiNode& source, const Chain& chain) {
    ModelNode node{source.mName.C_Str(), chain.parent, to_unity(chain.local * chain.pivot)};
    pivots_.try_emplace(node.name, to_unity(chain.pivot));
    const glm::mat4 to_node = glm::inverse(chain.pivot) * chain.geometric;
    const glm::mat4 from_mesh = to_unity(to_node) * glm::mat4(glm::mat3(scale_));
    for (const unsigned index : std::span(source.mMeshes, source.mNumMeshes)) {
      const Mesh& imported = *meshes_.at(index).mesh;
      if (imported.indices.empty()) continue;
      const aiMesh& its_source = *scene_.mMeshes[index];
      const std::vector<unsigned> sources = sources_of(imported, its_source);
      Rig& rig = node.rigs.emplace_back();
      add_offsets(its_source, sources, from_mesh, rig);
      const bool is_partial = aiGetVersionMajor() == 5 && aiGetVersionMinor() < 3;
      add_influences(its_source, sources,
                     (is_partial ? glm::inverse(chain.nearest) * chain.above : glm::mat4(1)) *
                         glm::inverse(to_node),
                     node, rig);
      Mesh mesh = imported;
      transform_vertices(mesh, from_mesh);
      if (glm::determinant(to_node) < 0) reverse_winding(mesh);
      node.submeshes.push_back({std::make_shared<Mesh>(std::move(mesh)), meshes_[index].material});
    }
    if (std::ranges::all_of(node.rigs, [](const Rig& rig) {
          return rig.influences.empty() && rig.offsets.empty();
        }))
      node.rigs.clear();
    nodes_.push_back(std::move(node));
  }

  // assimp gives each blend shape as a whole copy of the mesh.
  static void add_offsets(const aiMesh& source, const std::vector<unsigned>& sources,
                          const glm::mat3& from_mesh, Rig& rig) {
    const auto mirrored = [](const aiVector3D& v) { return glm::vec3(-v.x, v.y, v.z); };
    for (std::uint32_t shape = 0; shape < source.mNumAnimMeshes; ++shape) {
      const aiAnimMesh& moved = *source.mAnimMeshes[shape];
      for (std::uint32_t vertex = 0; vertex < sources.size() && moved.HasPositions(); ++vertex) {
        const unsigned i = sources[vertex];
        if (i >= moved.mNumVertices || moved.mVertices[i] == source.mVertices[i]) continue;
        const bool has_normals = moved.HasNormals() && source.HasNormals();
        rig.offsets.push_back(
            {vertex, shape, from_mesh * mirrored(moved.mVertices[i] - source.mVertices[i]),
             has_normals ? mirrored(moved.mNormals[i] - source.mNormals[i]) : glm::vec3(0)});
      }
    }
  }

  // `to_mesh` leads from the node's space to the one that a bone's offset starts from.
  void add_influences(const aiMesh& source, const std::vector<unsigned>& sources,
                      const glm::mat4& to_mesh, ModelNode& node, Rig& rig) const {
    if (!source.HasBones()) return;
    std::vector<std::optional<std::uint32_t>> vertices(source.mNumVertices);
    for (std::uint32_t vertex = 0; vertex < sources.size(); ++vertex)
      vertices[sources[vertex]] = vertex;
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
      const auto index = static_cast<std::uint32_t>(
          std::ranges::find(node.bones, bone->mName.C_Str()) - node.bones.begin());
      if (index == node.bones.size()) {
        node.bones.emplace_back(bone->mName.C_Str());
        node.bind_poses.push_back(to_unity(to_glm(bone->mOffsetMatrix) * to_mesh));
      }
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        if (const auto vertex = vertices.at(weight.mVertexId))
          rig.influences.push_back({*vertex, index, weight.mWeight});
      }
    }
  }

  const aiScene& scene_;
  const std::vector<Submesh>& meshes_;
  const float scale_;
  const SourceLocation& where_;
  std::vector<ModelNode> nodes_;
  std::map<std::string, glm::mat4> pivots_;  // By the node's name.
};

}  // namespace

std::string_view helper_kind(const aiNode& node) {
  constexpr std::string_view kMark = "_$AssimpFbx$_";
  const std::string_view name = node.mName.C_Str();
  const std::size_t mark = name.find(kMark);
  return mark == std::string_view::npos ? "" : name.substr(mark + kMark.size());
}

void check_fbx_depth(int depth, const SourceLocation& where) {
  if (depth <= limits::kMaxNesting) return;
  fail(where, fmt::format("its nodes are nested too deeply; the limit is {}", limits::kMaxNesting),
       "limit");
}

std::vector<ModelNode> fbx_nodes(const aiScene& scene, const std::vector<Submesh>& meshes,
                                 const glm::mat3& axes, float scale, const SourceLocation& where) {
  return NodeReader(scene, meshes, scale, where).run(axes);
}

}  // namespace impasto
