#include "model.h"

#include "fail.h"
#include "files.h"

namespace impasto {

bool is_model(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".gltf" || extension == ".glb" || extension == ".obj" || extension == ".fbx";
}

Model load_model(const ModelRequest& request, Diagnostics& diagnostics) {
  const bool gltf = extension_of(request.file).starts_with(".gl");
  Model model = (gltf ? load_gltf : load_obj_or_fbx)(request, diagnostics);
  if (model.objects.empty())
    fail({request.file.string()}, "this model has no triangles to draw", "model");
  return model;
}

}  // namespace impasto
