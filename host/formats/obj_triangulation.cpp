#include "obj_triangulation.h"

#include <assimp/BaseImporter.h>
#include <assimp/importerdesc.h>

#include <algorithm>
#include <memory>
#include <numeric>

namespace impasto {
namespace {

// A made-up file extension, which makes assimp choose `ParsedObjImporter`.
// One value for each corner, or null if no corner has one. assimp deletes the array.
template <typename Value>
aiVector3D* gather(const ObjPart& part, std::uint32_t ObjCorner::*index,
                   const std::vector<Value>& list) {
  if (std::ranges::none_of(part.corners, [&](const ObjCorner& c) { return c.*index != 0; }))
    return nullptr;
  auto* values = new aiVector3D[part.corners.size()];
  for (std::size_t i = 0; i < part.corners.size(); ++i) {
    const std::uint32_t place = part.corners[i].*index;
    for (int c = 0; place != 0 && c < Value::length(); ++c) values[i][c] = list[place - 1][c];
  }
  return values;
}

// assimp wants a vertex for each corner. Equal ones are welded later.
void fill_mesh(const ObjFile& obj, const ObjPart& part, aiMesh& mesh) {
  mesh.mNumVertices = part.corners.size();
  mesh.mVertices = gather(part, &ObjCorner::position, obj.positions);
  mesh.mNormals = gather(part, &ObjCorner::normal, obj.normals);
  mesh.mTextureCoords[0] = gather(part, &ObjCorner::uv, obj.uvs);
  if (!obj.colors.empty()) {
    mesh.mColors[0] = new aiColor4D[mesh.mNumVertices];
    std::ranges::transform(part.corners, mesh.mColors[0], [&](const ObjCorner& corner) {
      const glm::vec3& color = obj.colors[corner.position - 1];
      return aiColor4D(color.r, color.g, color.b, 1);
    });
  }
  mesh.mFaces = new aiFace[part.face_sizes.size()];
  unsigned first = 0;
  for (const std::uint32_t size : part.face_sizes) {
    aiFace& face = mesh.mFaces[mesh.mNumFaces++];
    face.mIndices = new unsigned[size];
    face.mNumIndices = size;
    std::iota(face.mIndices, face.mIndices + size, first);
    first += size;
  }
}

// assimp triangulates only what one of its importers has read. This importer reads no file, and
// just hands over the `ObjFile` that is already parsed.
class ParsedObjImporter final : public Assimp::BaseImporter {
 public:
  explicit ParsedObjImporter(const ObjFile& obj) : obj_(obj) {}

  bool CanRead(const std::string& /*file*/, Assimp::IOSystem* /*files*/,
               bool /*by_content*/) const override {
    return true;
  }

  const aiImporterDesc* GetInfo() const override {
    static const aiImporterDesc kDescription{.mName = "parsed OBJ", .mFileExtensions = "obj"};
    return &kDescription;
  }

 private:
  void InternReadFile(const std::string& /*file*/, aiScene* scene,
                      Assimp::IOSystem* /*files*/) override {
    aiNode& root = *(scene->mRootNode = new aiNode);
    scene->mMeshes = new aiMesh*[obj_.parts.size()];
    root.mMeshes = new unsigned[obj_.parts.size()];
    for (const ObjPart& part : obj_.parts) {
      const unsigned index = root.mNumMeshes++;
      root.mMeshes[index] = index;
      aiMesh& mesh = *(scene->mMeshes[index] = new aiMesh);
      ++scene->mNumMeshes;
      mesh.mName = std::to_string(index);
      fill_mesh(obj_, part, mesh);
    }
  }

  const ObjFile& obj_;
};

}  // namespace

const aiScene& triangulate(Assimp::Importer& importer, const ObjFile& obj,
                           const SourceLocation& where, Diagnostics& diagnostics) {
  // assimp's own reader of OBJ makes way. Whoever takes a reader out owns it.
  const std::unique_ptr<Assimp::BaseImporter> own(importer.GetImporter("obj"));
  importer.UnregisterLoader(own.get());
  importer.RegisterLoader(new ParsedObjImporter(obj));  // The importer deletes it.
  // The importer ignores the bytes, so the format's name serves as a dummy file.
  return import_scene(importer, "unread", "obj", where, diagnostics);
}

}  // namespace impasto
