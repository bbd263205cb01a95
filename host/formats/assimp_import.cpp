#include "assimp_import.h"

#include <assimp/postprocess.h>
#include <fmt/core.h>

#include <assimp/DefaultLogger.hpp>
#include <mutex>
#include <span>

#include "fail.h"
#include "geometry.h"
#include "model.h"
#include "normals.h"
#include "text.h"
#include "welding.h"

namespace impasto {
namespace {

// Collects assimp's errors during one import. assimp skips what it cannot read and reports that
// only to its global logger, so a mutex lets one import run at a time.
class ErrorLog : Assimp::LogStream {
 public:
  ErrorLog() {
    if (owns_logger_) Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0);
    Assimp::DefaultLogger::get()->attachStream(this, Assimp::Logger::Err);
  }
  ErrorLog(const ErrorLog&) = delete;
  ErrorLog& operator=(const ErrorLog&) = delete;
  ~ErrorLog() override {
    Assimp::DefaultLogger::get()->detachStream(this, Assimp::Logger::Err);
    if (owns_logger_) Assimp::DefaultLogger::kill();
  }

  std::set<std::string> messages;

 private:
  void write(const char* message) override {
    constexpr std::size_t kFew = 8;
    const std::string_view text = message;  // It opens with the severity and the thread.
    // Valid files cause these messages: a mesh with no material, an obsolete kind of layer, and
    // tangents for further sets of coordinates.
    for (const char* harmless : {"no material assigned", "LayerElementTexture",
                                 "additional tangent", "additional binormal"}) {
      if (text.find(harmless) != std::string_view::npos) return;
    }
    if (messages.size() < kFew) messages.emplace(trim(text.substr(text.find(':') + 1)));
  }

  static inline std::mutex mutex_;
  const std::lock_guard<std::mutex> lock_{mutex_};
  const bool owns_logger_ = Assimp::DefaultLogger::isNullLogger();
};

}  // namespace

const aiScene& import_scene(Assimp::Importer& importer, std::string_view bytes, const char* format,
                            const SourceLocation& where, Diagnostics& diagnostics) {
  constexpr std::size_t kShown = 200;
  ErrorLog log;
  // Welding and smoothing are left to `import_mesh`: assimp's welding overlooks colours and further
  // UV sets, and its smoothing takes quadratic time.
  const aiScene* scene = importer.ReadFileFromMemory(
      bytes.data(), bytes.size(),
      aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_ValidateDataStructure, format);
  const auto refuse = [&](std::string_view cause) {
    fail(where,
         fmt::format("cannot read this {} model: {}", upper(format),
                     take_line(cause).substr(0, kShown)),
         "model", "export it again");
  };
  if (scene == nullptr || scene->mRootNode == nullptr) refuse(importer.GetErrorString());
  for (const std::string& message : log.messages) {
    // Errors with these prefixes mean that assimp dropped a whole object.
    if (message.starts_with("FBX-DOM") || message.starts_with("FBX-Parser")) refuse(message);
    warn(diagnostics, where, "part of this model is left out: " + message.substr(0, kShown),
         kLeftOutRule);
  }
  return *scene;
}

Mesh import_mesh(const aiMesh& source, const MeshImport& settings, const SourceLocation& where) {
  check_mesh_triangles(source.mNumFaces, where);
  Mesh mesh;
  const auto copy = [&](const aiVector3D* values, Attribute attribute) {
    for (unsigned i = 0; values != nullptr && i < source.mNumVertices; ++i)
      mesh[attribute].emplace_back(values[i].x, values[i].y, values[i].z, 1);
  };
  copy(source.mVertices, Attribute::Position);
  if (!settings.calculates_normals) copy(source.mNormals, Attribute::Normal);
  for (int set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++set)
    copy(source.mTextureCoords[set],
         static_cast<Attribute>(static_cast<int>(Attribute::Uv0) + set));
  for (unsigned i = 0; source.HasVertexColors(0) && i < source.mNumVertices; ++i) {
    const aiColor4D& color = source.mColors[0][i];
    mesh[Attribute::Color].emplace_back(color.r, color.g, color.b, color.a);
  }
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    // A `Topology`'s value is its number of corners, which all faces of the mesh share.
    mesh.topology = static_cast<Topology>(face.mNumIndices);
    mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
  }
  if (mesh.topology == Topology::Triangles) add_smooth_normals(mesh, settings.smoothing_angle);
  if (settings.swaps_uvs && !mesh[Attribute::Uv1].empty())
    std::swap(mesh[Attribute::Uv0], mesh[Attribute::Uv1]);
  weld_vertices(mesh);
  mirror_x(mesh);
  complete_mesh(mesh);
  return mesh;
}

}  // namespace impasto
