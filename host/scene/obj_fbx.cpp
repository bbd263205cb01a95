// OBJ and FBX, through assimp.
#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <assimp/MemoryIOWrapper.h>
#include <assimp/Importer.hpp>
#include <deque>
#include <glm/gtc/type_ptr.hpp>

#include "fail.h"
#include "files.h"
#include "geometry.h"
#include "images.h"
#include "impasto/limits.h"
#include "model.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

// Gives assimp its files by the project's rules for paths and text, and notes those that are
// missing.
class Files final : public Assimp::DefaultIOSystem {
 public:
  explicit Files(std::vector<std::string>& missing) : missing_(missing) {}

  bool Exists(const char* file) const override {
    return DefaultIOSystem::Exists(resolve_path({}, file).string().c_str());
  }

  Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
    const fs::path path = resolve_path({}, file);
    if (!Exists(file)) {
      missing_.emplace_back(file);
      return nullptr;
    }
    // assimp loses a last line that has no ending.
    const std::string& bytes = kept_.emplace_back(
        extension_of(path) == ".fbx" ? read_bytes(path)
                                     : read_text(path, {}, limits::kMaxFileBytes) + "\n\n");
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
  }

 private:
  std::vector<std::string>& missing_;
  std::deque<std::string> kept_;
};

class Converter {
 public:
  Converter(const aiScene& source, const fs::path& file, Diagnostics& diagnostics)
      : source_(source), file_(file), where_{file.string()}, diagnostics_(diagnostics) {}

  Model run() {
    for (const aiMaterial* material : std::span(source_.mMaterials, source_.mNumMaterials)) {
      model_.materials.push_back(convert(*material));
    }
    for (const aiMesh* mesh : std::span(source_.mMeshes, source_.mNumMeshes))
      meshes_.push_back(convert(*mesh));
    if (source_.mNumAnimations > 0)
      warn(diagnostics_, where_, "FBX animation is ignored; the model is drawn at rest",
           "unsupported");
    // An FBX file states its unit in centimetres.
    float centimetres = 100;
    if (source_.mMetaData != nullptr) source_.mMetaData->Get("UnitScaleFactor", centimetres);
    add_node(*source_.mRootNode, glm::mat4(glm::mat3(centimetres / 100)), 0);
    return std::move(model_);
  }

 private:
  MaterialTexture texture(const aiMaterial& material, aiTextureType type) {
    aiString written;
    if (material.GetTexture(type, 0, &written) != AI_SUCCESS) return {};
    std::shared_ptr<const Texture>& image = images_[written.C_Str()];
    if (image) return {image};
    if (const aiTexture* embedded = source_.GetEmbeddedTexture(written.C_Str())) {
      const std::string_view bytes(reinterpret_cast<const char*>(embedded->pcData),
                                   embedded->mWidth);
      return {image = std::make_shared<Texture>(
                  decode_image(bytes, fmt::format("'{}'", written.C_Str()), where_))};
    }
    // Exporters write paths from the artist's machine, so the file's name alone is tried too.
    const fs::path path = resolve_path(file_.parent_path(), written.C_Str());
    for (const fs::path& candidate :
         {path, resolve_path(file_.parent_path(), path.filename().string())}) {
      if (std::error_code error; fs::is_regular_file(candidate, error)) {
        return {image = std::make_shared<Texture>(load_image(candidate, where_))};
      }
    }
    warn(diagnostics_, where_,
         fmt::format("the texture '{}' is missing, and is drawn as white", written.C_Str()),
         "missing-texture");
    return {};
  }

  ModelMaterial convert(const aiMaterial& source) {
    ModelMaterial material{source.GetName().C_Str()};
    aiColor3D diffuse(1, 1, 1);
    aiColor3D emission(0, 0, 0);
    float opacity = 1;
    source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    source.Get(AI_MATKEY_COLOR_EMISSIVE, emission);
    source.Get(AI_MATKEY_OPACITY, opacity);
    material.color_map = texture(source, aiTextureType_DIFFUSE);
    material.normal_map = texture(source, aiTextureType_NORMALS);
    material.normal_map.srgb = false;
    // A map without a colour is not to be dimmed by assimp's own default.
    if (material.color_map.texture && diffuse == aiColor3D(0.6F)) diffuse = aiColor3D(1);
    material.color = {diffuse.r, diffuse.g, diffuse.b, opacity};
    material.emission = {emission.r, emission.g, emission.b};
    if (opacity < 1) material.alpha = AlphaMode::Blend;
    if (const MaterialTexture mask = texture(source, aiTextureType_OPACITY); mask.texture) {
      material.alpha = opacity < 1 ? AlphaMode::Blend : AlphaMode::Mask;
      if (mask.texture != material.color_map.texture) {
        material.color_map.texture = std::make_shared<Texture>(
            with_opacity(material.color_map.texture.get(), *mask.texture));
      }
    }
    return material;
  }

  Submesh convert(const aiMesh& source) {
    Mesh mesh;
    const auto copy = [&](const aiVector3D* values, Attribute attribute) {
      for (unsigned i = 0; values != nullptr && i < source.mNumVertices; ++i) {
        mesh[attribute].emplace_back(values[i].x, values[i].y, values[i].z, 1);
      }
    };
    copy(source.mVertices, Attribute::Position);
    copy(source.mNormals, Attribute::Normal);
    for (int set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++set) {
      copy(source.mTextureCoords[set],
           static_cast<Attribute>(static_cast<int>(Attribute::Uv0) + set));
    }
    for (unsigned i = 0; source.HasVertexColors(0) && i < source.mNumVertices; ++i) {
      mesh[Attribute::Color].push_back(glm::make_vec4(&source.mColors[0][i].r));
    }
    model_.materials.at(source.mMaterialIndex).vertex_colors |=
        source.HasVertexColors(0) && extension_of(file_) == ".obj";
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      if (face.mNumIndices == 3)
        mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    }
    if (mesh.triangle_count() < source.mNumFaces)
      warn(diagnostics_, where_, "its points and lines are not drawn", "unsupported");
    if (mesh.indices.empty()) return {};
    mirror_x(mesh);
    complete_mesh(mesh);
    return {std::make_shared<Mesh>(std::move(mesh)), source.mMaterialIndex};
  }

  void add_node(const aiNode& node, const glm::mat4& parent, int depth) {
    if (depth > limits::kMaxNesting) fail(where_, "its nodes are nested too deeply", "limit");
    const glm::mat4 transform = parent * glm::transpose(glm::make_mat4(&node.mTransformation.a1));
    Object object{.name = node.mName.C_Str(), .transform = mirror_x(transform)};
    if (object.name == "defaultobject") object.name = file_.stem().string();
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
      if (meshes_.at(mesh).mesh) object.submeshes.push_back(meshes_[mesh]);
    }
    if (!object.submeshes.empty()) model_.objects.push_back(std::move(object));
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
      add_node(*child, transform, depth + 1);
  }

  const aiScene& source_;
  const fs::path& file_;
  SourceLocation where_;
  Diagnostics& diagnostics_;
  Model model_;
  std::vector<Submesh> meshes_;
  std::map<std::string, std::shared_ptr<const Texture>> images_;
};

}  // namespace

Model load_obj_or_fbx(const ModelRequest& request, Diagnostics& diagnostics) {
  const SourceLocation where{request.file.string()};
  if (std::error_code error; !fs::is_regular_file(request.file, error))
    read_bytes(request.file, request.named_at);
  std::vector<std::string> missing;
  Assimp::Importer importer;
  importer.SetIOHandler(new Files(missing));  // The importer owns it.
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE,
                            60);  // Unity's, for a file without normals.
  const aiScene* scene = importer.ReadFile(
      where.file, aiProcess_Triangulate | aiProcess_GenSmoothNormals |
                      aiProcess_JoinIdenticalVertices | aiProcess_ValidateDataStructure);
  if (scene == nullptr)
    fail(where, fmt::format("cannot read this model: {}", importer.GetErrorString()), "model");
  if (!missing.empty()) {
    warn(diagnostics, where,
         fmt::format("'{}' is missing, so its materials are plain", missing.front()),
         "missing-material");
  }
  return Converter(*scene, request.file, diagnostics).run();
}

}  // namespace impasto
