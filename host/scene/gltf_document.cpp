#include "gltf_document.h"

#include <fmt/core.h>

#include <cstring>

#include "fail.h"
#include "files.h"
#include "impasto/limits.h"
#include "text.h"

namespace impasto {
namespace {

constexpr std::array<std::string_view, 6> kSupported = {
    "KHR_draco_mesh_compression", "KHR_texture_transform",   "KHR_mesh_quantization",
    "KHR_materials_unlit",        "EXT_mesh_gpu_instancing", "KHR_materials_emissive_strength"};

// These change only how a surface is lit, and never which fragments there are or how they blend.
constexpr std::array<std::string_view, 9> kShadingOnly = {
    "KHR_materials_clearcoat", "KHR_materials_sheen",       "KHR_materials_specular",
    "KHR_materials_ior",       "KHR_materials_iridescence", "KHR_materials_anisotropy",
    "KHR_materials_volume",    "KHR_materials_dispersion",  "KHR_xmp_json_ld"};

// Images are decoded when a material asks for them.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                  std::string* /*warning*/, int /*width*/, int /*height*/,
                  const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

std::string windows_path(const std::string& path, void* /*user*/) {
  return resolve_path({}, path).string();
}

template <typename T>
double load(const unsigned char* bytes, bool normalized) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return normalized ? std::max(-1.0, static_cast<double>(value) / std::numeric_limits<T>::max())
                    : value;
}

double component(const unsigned char* bytes, int type, bool normalized) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return load<std::int8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return load<std::uint8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return load<std::int16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return load<std::uint16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return load<float>(bytes, false);
    default: return load<std::uint32_t>(bytes, normalized);
  }
}

std::uint32_t to_index(double value) {
  return value >= 0 && value < 0x1p32 ? static_cast<std::uint32_t>(value) : ~0U;
}

}  // namespace

GltfDocument::GltfDocument(const ModelRequest& request, Diagnostics& diagnostics)
    : where{request.file.string()}, diagnostics_(diagnostics) {
  parse(request);
  check_extensions();
}

void GltfDocument::parse(const ModelRequest& request) {
  const std::string file = read_bytes(request.file, request.named_at);
  const std::string folder = request.file.parent_path().string();
  const auto size = static_cast<unsigned>(file.size());
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader(keep_encoded, nullptr);
  loader.SetFsCallbacks({tinygltf::FileExists, windows_path, tinygltf::ReadWholeFile,
                         tinygltf::WriteWholeFile, nullptr});
  std::string error;
  std::string warning;
  const bool parsed =
      file.starts_with("glTF")
          ? loader.LoadBinaryFromMemory(&gltf, &error, &warning,
                                        reinterpret_cast<const unsigned char*>(file.data()), size,
                                        folder)
          : loader.LoadASCIIFromString(&gltf, &error, &warning, file.data(), size, folder);
  if (parsed) return;
  check_extensions();  // One that is missing is the likelier cause.
  fail_here(error.substr(0, std::min<std::size_t>(error.find('\n'), 300)));
}

void GltfDocument::check_extensions() const {
  for (const std::string& name : gltf.extensionsRequired) {
    if (!find_name(kSupported, name) && !find_name(kShadingOnly, name)) {
      fail_unsupported(
          where, fmt::format("this model requires the extension {}, which is not supported", name));
    }
  }
  for (const std::string& name : gltf.extensionsUsed) {
    if (!find_name(kSupported, name)) warn_here(fmt::format("the extension {} is ignored", name));
  }
}

void GltfDocument::fail_here(const std::string& cause) const {
  fail(where, "cannot read this glTF model: " + cause, "model");
}

void GltfDocument::warn_here(const std::string& message, const char* rule) const {
  warn(diagnostics_, where, message, rule);
}

const unsigned char* GltfDocument::bytes(int view_index, std::size_t offset, std::size_t count,
                                         std::size_t item_bytes, std::size_t& stride) const {
  const tinygltf::BufferView& view = at(gltf.bufferViews, view_index, "buffer view");
  const std::vector<unsigned char>& data = at(gltf.buffers, view.buffer, "buffer").data;
  stride = view.byteStride != 0 ? view.byteStride : item_bytes;
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset ||
      offset > view.byteLength ||
      (count > 0 && (count - 1) * stride + item_bytes > view.byteLength - offset)) {
    fail_here(fmt::format("data runs past the end of buffer view {}", view_index));
  }
  return data.data() + view.byteOffset + offset;
}

// Calls store(element, component, value), last for the values that a sparse accessor replaces.
template <typename Store>
void GltfDocument::read(const tinygltf::Accessor& accessor, Store store) const {
  const int components = tinygltf::GetNumComponentsInType(accessor.type);
  const int size = tinygltf::GetComponentSizeInBytes(accessor.componentType);
  if (components < 1 || size < 1 || size > 4 || components == 9)
    fail_here("an accessor has an unknown type");
  const auto item_bytes = static_cast<std::size_t>(components) * size;
  const auto read_element = [&](std::size_t element, const unsigned char* first) {
    for (int c = 0; c < components; ++c) {
      store(element, c,
            component(first + static_cast<std::ptrdiff_t>(c) * size, accessor.componentType,
                      accessor.normalized));
    }
  };
  std::size_t stride = 0;
  if (accessor.bufferView >= 0) {
    const unsigned char* data =
        bytes(accessor.bufferView, accessor.byteOffset, accessor.count, item_bytes, stride);
    for (std::size_t i = 0; i < accessor.count; ++i) read_element(i, data + i * stride);
  }
  if (!accessor.sparse.isSparse) return;
  const auto& [count, is_sparse, indices, values] = accessor.sparse;
  const int index_size = tinygltf::GetComponentSizeInBytes(indices.componentType);
  if (count < 0 || index_size < 1 || index_size > 4) fail_here("a sparse accessor is malformed");
  std::size_t index_stride = 0;
  const unsigned char* places =
      bytes(indices.bufferView, indices.byteOffset, count, index_size, index_stride);
  const unsigned char* data =
      bytes(values.bufferView, values.byteOffset, count, item_bytes, stride);
  for (int i = 0; i < count; ++i) {
    const std::uint32_t place =
        to_index(component(places + i * index_stride, indices.componentType, false));
    if (place >= accessor.count) fail_here("a sparse index is past the end of its accessor");
    read_element(place, data + i * stride);
  }
}

const tinygltf::Accessor& GltfDocument::checked_accessor(int index) const {
  const tinygltf::Accessor& accessor = at(gltf.accessors, index, "accessor");
  if (accessor.count > 3ULL * limits::kMaxMeshTriangles) {
    fail(where, fmt::format("a mesh is over the limit of {} triangles", limits::kMaxMeshTriangles),
         "limit");
  }
  // A false count must be caught before anything is allocated for it.
  if (std::size_t stride = 0; accessor.bufferView >= 0)
    bytes(accessor.bufferView, accessor.byteOffset, accessor.count, 1, stride);
  return accessor;
}

std::vector<glm::vec4> GltfDocument::vectors(int index, glm::vec4 blank) const {
  const tinygltf::Accessor& accessor = checked_accessor(index);
  const std::size_t columns = accessor.type == TINYGLTF_TYPE_MAT4 ? 4 : 1;
  std::vector<glm::vec4> values(accessor.count * columns, blank);
  read(accessor, [&](std::size_t i, int c, double value) {
    values[i * columns + c / 4][c % 4] = static_cast<float>(value);
  });
  return values;
}

std::vector<std::uint32_t> GltfDocument::integers(int index) const {
  const tinygltf::Accessor& accessor = checked_accessor(index);
  std::vector<std::uint32_t> values(accessor.count);
  read(accessor, [&](std::size_t i, int /*c*/, double value) { values[i] = to_index(value); });
  return values;
}

std::string GltfDocument::image_bytes(int index) const {
  const tinygltf::Image& image = at(gltf.images, index, "image");
  if (image.bufferView < 0) return {image.image.begin(), image.image.end()};
  const std::size_t size = at(gltf.bufferViews, image.bufferView, "buffer view").byteLength;
  std::size_t stride = 0;
  const unsigned char* first = bytes(image.bufferView, 0, 1, size, stride);
  return {first, first + size};
}

const tinygltf::Value& extension_member(const tinygltf::ExtensionMap& extensions,
                                        const std::string& extension, const std::string& member) {
  static const tinygltf::Value kNull;
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(member) ? found->second.Get(member) : kNull;
}

}  // namespace impasto
