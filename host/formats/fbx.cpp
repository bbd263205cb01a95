// Loads an FBX file through assimp, and turns each node that has a mesh into an object.
#include <fmt/core.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <span>

#include "assimp_import.h"
#include "fail.h"
#include "fbx_nodes.h"
#include "files.h"
#include "geometry.h"
#include "image_files.h"
#include "model_textures.h"
#include "os_paths.h"
#include "text.h"

namespace impasto {
namespace {

// Decodes a text FBX file and checks what assimp does not: assimp accepts a truncated file as if it
// were whole, and recurses into every brace without a limit.
std::string checked_text(std::string bytes, const std::string& file) {
  std::string text = decode_text(std::move(bytes), file);
  if (text.find("FBXHeaderExtension") == std::string::npos) {
    fail({file}, "this is not an FBX file", "model",
         "it may be a file of another format under this name");
  }
  check_nesting(text, file);
  const std::size_t connections = text.rfind("Connections:");
  if (connections == std::string::npos || text.find('}', connections) == std::string::npos) {
    fail({file, line_at(text, text.size())},
         "this FBX file is cut short: it ends before its Connections do", "model");
  }
  return text;
}

class FbxConverter {
 public:
  FbxConverter(const aiScene& source, const ModelRequest& request, Diagnostics& diagnostics)
      : source_(source),
        request_(request),
        where_{utf8(request.file)},
        diagnostics_(diagnostics),
        textures_(request.project, diagnostics) {}

  Model run() {
    for (const aiMaterial* material : std::span(source_.mMaterials, source_.mNumMaterials))
      model_.materials.push_back(convert(*material));
    for (const aiMaterial* material : std::span(source_.mMaterials, source_.mNumMaterials))
      note_unused_maps(*material);
    bool deforms = false;
    for (const aiMesh* mesh : std::span(source_.mMeshes, source_.mNumMeshes)) {
      meshes_.push_back(
          {std::make_shared<Mesh>(import_mesh(*mesh, request_.project.meshes, where_)),
           mesh->mMaterialIndex});
      deforms |= mesh->HasBones() || mesh->mNumAnimMeshes > 0;
    }
    if (request_.as_prefab) {
      model_.nodes = fbx_nodes(source_, meshes_, axes(), scale(), where_);
      model_.lone_node_is_root = true;
      model_.has_cameras_or_lights = source_.HasCameras() || source_.HasLights();
      return std::move(model_);
    }
    if (source_.HasAnimations() || deforms) {
      warn(diagnostics_, where_,
           "FBX animation, skins and blend shapes are ignored; the model is drawn at rest",
           "unsupported");
    }
    if (source_.HasCameras() || source_.HasLights())
      note(diagnostics_, where_, "the cameras and lights of an FBX file are not used");
    add_children(*source_.mRootNode, glm::mat4(axes() * scale()), 0);
    return std::move(model_);
  }

 private:
  // One of the file's global settings, which assimp keeps as metadata.
  template <typename T>
  T setting(const std::string& name, T otherwise) const {
    if (source_.mMetaData != nullptr) source_.mMetaData->Get(name, otherwise);
    return otherwise;
  }

  // The turn to right-handed, Y-up axes; X is mirrored afterwards. The file states which of its
  // axes point right, up and to the front.
  glm::mat3 axes() const {
    constexpr std::array kAxes = {"CoordAxis", "UpAxis", "FrontAxis"};
    glm::mat3 axes(0);
    for (int row = 0; row < 3; ++row) {
      const std::string name = kAxes.at(row);
      axes[std::clamp(setting(name, row), 0, 2)][row] = setting(name + "Sign", 1) < 0 ? -1 : 1;
    }
    return glm::determinant(axes) == 0 ? glm::mat3(1) : axes;
  }

  // From the file's unit, which it states in centimetres, to the import's.
  float scale() const {
    // Metadata is found only under its stored type, so both double and float are tried.
    const auto centimetres =
        static_cast<float>(setting<double>("UnitScaleFactor", setting("UnitScaleFactor", 1.0F)));
    return request_.project.scale * (request_.project.converts_units ? centimetres / 100 : 1);
  }

  MaterialTexture texture(const aiMaterial& material, aiTextureType type) {
    aiString written;
    if (material.GetTexture(type, 0, &written) != AI_SUCCESS) return {};
    used_maps_.insert(written.C_Str());
    MaterialTexture map;
    if (aiUVTransform uv; material.Get(AI_MATKEY_UVTRANSFORM(type, 0), uv) == AI_SUCCESS) {
      map.tiling = {uv.mScaling.x, uv.mScaling.y};
      map.offset = {uv.mTranslation.x, uv.mTranslation.y};
    }
    const std::string what = fmt::format("'{}'", written.C_Str());
    const aiTexture* embedded = source_.GetEmbeddedTexture(written.C_Str());
    if (embedded == nullptr || embedded->mWidth == 0) {
      textures_.find(written.C_Str(), where_, map);
      return map;
    }
    const auto [entry, is_new] = embedded_.try_emplace(embedded);
    if (is_new) {
      // An embedded image file is still encoded, and `mWidth` is its length in bytes.
      entry->second = optional_image(
          std::string(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth), what,
          where_, diagnostics_);
    }
    set_image(map, entry->second, what);
    return map;
  }

  void note_unused_maps(const aiMaterial& material) {
    for (int type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; ++type) {
      aiString written;
      for (unsigned i = 0;
           material.GetTexture(static_cast<aiTextureType>(type), i, &written) == AI_SUCCESS; ++i) {
        if (used_maps_.insert(written.C_Str()).second)
          note(diagnostics_, where_, fmt::format("the map '{}' is not used", written.C_Str()));
      }
    }
  }

  ModelMaterial convert(const aiMaterial& source) {
    ModelMaterial material{source.GetName().C_Str()};
    aiColor3D diffuse(1, 1, 1);
    aiColor3D emission(0, 0, 0);
    float opacity = 1;
    source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    source.Get(AI_MATKEY_COLOR_EMISSIVE, emission);
    source.Get(AI_MATKEY_OPACITY, opacity);
    // The physical materials of Maya and 3ds Max have slots of their own.
    const auto either = [&](aiTextureType plain, aiTextureType physical) {
      return texture(source, source.GetTextureCount(plain) > 0 ? plain : physical);
    };
    material.color_map = either(aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR);
    if (aiString written; source.GetTexture(aiTextureType_DIFFUSE, 0, &written) == AI_SUCCESS)
      material.color_map_name = stem_of(written.C_Str());
    material.emission_map = either(aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR);
    apply_bump_map(material, texture(source, aiTextureType_HEIGHT));
    apply_bump_map(material, either(aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA));
    // In FBX, a texture takes the place of the colour that it is connected to.
    if (material.color_map.texture) diffuse = aiColor3D(1);
    if (material.emission_map.texture) emission = aiColor3D(1);
    material.color = {diffuse.r, diffuse.g, diffuse.b, opacity};
    material.emission = {emission.r, emission.g, emission.b};
    // assimp mistakes a Maya toon shader's ramp texture for an opacity map.
    aiString ramp;
    const bool has_ramp =
        source.Get("$raw.Maya|FalloffTexture|file", aiTextureType_UNKNOWN, 0, ramp) == AI_SUCCESS;
    const MaterialTexture mask =
        has_ramp ? MaterialTexture{} : texture(source, aiTextureType_OPACITY);
    apply_opacity(material, mask, where_, diagnostics_);
    return material;
  }

  // Adds the objects below `parent`. The root's own transform is never applied, since in later
  // versions of assimp it repeats `axes` and `scale`.
  void add_children(const aiNode& parent, const glm::mat4& parent_transform, int depth) {
    check_fbx_depth(depth, where_);
    for (const aiNode* node : std::span(parent.mChildren, parent.mNumChildren)) {
      const glm::mat4 transform = parent_transform * to_glm(node->mTransformation);
      Object object{.name = node->mName.C_Str(), .transform = mirror_x(transform)};
      for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
        if (!meshes_.at(mesh).mesh->indices.empty()) object.submeshes.push_back(meshes_[mesh]);
      }
      if (!object.submeshes.empty()) model_.objects.push_back(std::move(object));
      add_children(*node, transform, helper_kind(*node).empty() ? depth + 1 : depth);
    }
  }

  const aiScene& source_;
  const ModelRequest& request_;
  const SourceLocation where_;
  Diagnostics& diagnostics_;
  ModelTextures textures_;
  std::map<const aiTexture*, std::shared_ptr<const Texture>> embedded_;
  // The paths of maps that were read, or already noted as unused.
  std::set<std::string> used_maps_;
  std::vector<Submesh> meshes_;  // By assimp's mesh index.
  Model model_;
};

}  // namespace

Model load_fbx(const ModelRequest& request, Diagnostics& diagnostics) {
  const std::string file = utf8(request.file);
  std::string bytes = read_bytes(request.file, request.named_at);
  if (!bytes.starts_with("Kaydara FBX Binary")) bytes = checked_text(std::move(bytes), file);
  Assimp::Importer importer;
  return FbxConverter(import_scene(importer, bytes, "fbx", {file}, diagnostics), request,
                      diagnostics)
      .run();
}

}  // namespace impasto
