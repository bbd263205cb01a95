#include "targets.h"

#include <fstream>
#include <random>

#include "impasto/plan.h"

namespace impasto::fuzz {
namespace {

namespace fs = std::filesystem;

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("broken promise: ") + promise);
}

void check(const Mesh& mesh) {
  require(mesh.indices.size() % corners_of(mesh.topology) == 0, "primitives are whole");
  for (const std::uint32_t index : mesh.indices)
    require(index < mesh.vertex_count(), "indices name vertices");
  for (const std::vector<glm::vec4>& stream : mesh.streams)
    require(stream.empty() || stream.size() == mesh.vertex_count(), "streams are of one length");
}

void check(const Material& material) {
  require(material.shader != nullptr, "a material has a shader");
  for (const auto& entry : material.textures) {
    const Texture* t = entry.second.texture.get();
    require(!t || t->bytes.size() == texel_bytes(t->format) * t->width * t->height * t->layers,
            "a texture has all its texels");
  }
}

void check(const Scene& scene) {
  for (const Material& material : scene.materials) check(material);
  for (const Object& object : scene.objects) {
    for (const Submesh& submesh : object.submeshes) {
      require(submesh.material < scene.materials.size(), "a submesh has a material");
      require(submesh.mesh || object.particles || object.effect || object.line || object.tilemap,
              "a submesh has geometry");
      if (submesh.mesh) check(*submesh.mesh);
    }
  }
}

// A file that is not an input itself is read through the one that uses it.
fs::path input_for(const fs::path& file) {
  if (file.extension() == ".mtl") return fs::path(file).replace_extension(".obj");
  if (file.extension() == ".meta") return file.parent_path() / "glass.mat";
  if (file.extension() == ".hlsl") return fs::path(file).replace_extension(".shader");
  return file;
}

}  // namespace

Project::Project(const std::string& target)
    : root_(fs::temp_directory_path() / ("impasto-fuzz-" + std::to_string(std::random_device{}()))),
      replaced_(root_ / "Assets" / target),
      input_(input_for(replaced_)) {
  if (!is_regular_file(fs::path(IMPASTO_SEEDS) / "Assets" / target))
    throw std::invalid_argument("there is no seed '" + target + "'");
  copy(IMPASTO_SEEDS, root_, fs::copy_options::recursive);
}

Project::~Project() {
  std::error_code ignored;
  remove_all(root_, ignored);
}

std::string Project::load(std::string_view bytes) const {
  remove(replaced_);  // Some file systems write to the disk whenever a file is truncated.
  std::ofstream(replaced_, std::ios::binary) << bytes;
  try {
    Diagnostics diagnostics;
    const Scene scene = load_scene(input_, {.time = 0.5F}, diagnostics);
    check(scene);
    if (input_.extension() == ".unity") overview_of(scene);  // Simulates its particles.
    if (replaced_.extension() == ".hlsl") compile_all_passes(scene, diagnostics);
  } catch (const Error& error) {
    require(!error.diagnostic().message.starts_with("the compiler cannot translate"),
            "a well-typed program translates");
    require(!error.diagnostic().where.file.empty(), "an error names a file");
    return error.diagnostic().message;
  }
  return {};
}

}  // namespace impasto::fuzz
