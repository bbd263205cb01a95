#include "gltf_accessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "gltf_compression.h"
#include "os_memory.h"

namespace impasto {
namespace {

// Calls `visit(T{})`, where T is the C++ type of a glTF component type; false for an unknown type.
template <typename Visit>
bool with_type(int component_type, Visit visit) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return visit(std::int8_t{}), true;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return visit(std::uint8_t{}), true;
    case TINYGLTF_COMPONENT_TYPE_SHORT: return visit(std::int16_t{}), true;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return visit(std::uint16_t{}), true;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return visit(std::uint32_t{}), true;
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return visit(float{}), true;
    default: return false;
  }
}

bool is_unsigned(int component_type) {
  return component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
         component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
         component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

template <typename T>
T load(const char* row, int component = 0) {
  T value{};
  std::memcpy(&value, row + component * sizeof value, sizeof value);
  return value;
}

// Maps a value of the integer type T to [0, 1], or to [-1, 1] if T is signed.
template <typename T>
float normalize(float value) {
  if constexpr (std::is_floating_point_v<T>) return value;
  return std::max(-1.0F, value / static_cast<float>(std::numeric_limits<T>::max()));
}

// Points an accessor at decoded Draco values. These are floats, so the accessor's type becomes
// float, and any normalisation is applied here.
void store_draco(GltfDocument& document, int index, DracoMesh::Values values, std::size_t count) {
  document.at(document.gltf.accessors, index, "accessor");
  tinygltf::Accessor& accessor = document.gltf.accessors[index];
  if (values.components != tinygltf::GetNumComponentsInType(accessor.type))
    document.fail_here(fmt::format("accessor {} is not of the type of its Draco data", index));
  with_type(accessor.componentType, [&]<typename T>(T /*type*/) {
    for (std::size_t i = 0; accessor.normalized && i < values.bytes.size(); i += sizeof(float)) {
      const float value = normalize<T>(load<float>(&values.bytes[i]));
      std::memcpy(&values.bytes[i], &value, sizeof value);
    }
  });
  accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
  accessor.count = count;
  accessor.byteOffset = 0;
  accessor.bufferView = document.add_view(std::move(values.bytes));
}

}  // namespace

GltfAccessor::GltfAccessor(const GltfDocument& document, int index, const std::string& use,
                           int least, int most)
    : document_(document),
      accessor_(document.at(document.gltf.accessors, index, "accessor")),
      components_(tinygltf::GetNumComponentsInType(accessor_.type)) {
  const auto measure = [&]<typename T>(T /*type*/) { row_bytes_ = components_ * sizeof(T); };
  if (components_ < least || components_ > most || !with_type(accessor_.componentType, measure))
    document.fail_here(fmt::format("accessor {} is of the wrong type for {}", index, use));
  // A false count must be caught before memory is allocated for it. An accessor without a buffer
  // view is all zeros, so it has no bytes to check against. A large one is accepted only if the
  // file has another accessor, at least as long, whose data exists.
  if (accessor_.bufferView >= 0) {
    rows_ = rows(accessor_.bufferView, accessor_.byteOffset, count(), row_bytes_);
    return;
  }
  constexpr std::size_t kFewZeros = 1 << 16;
  const std::vector<tinygltf::Accessor>& all = document.gltf.accessors;
  const auto partner = std::ranges::find_if(all, [&](const tinygltf::Accessor& other) {
    return count() > kFewZeros && other.bufferView >= 0 && other.count >= count();
  });
  if (partner != all.end()) {
    rows(partner->bufferView, 0, partner->count, 1);
  } else if (count() > kFewZeros) {
    document.fail_here(fmt::format("accessor {} has {} values, and no data", index, count()));
  }
}

GltfAccessor::Rows GltfAccessor::rows(int view, std::size_t offset, std::size_t count,
                                      std::size_t row_bytes) const {
  const std::string_view bytes = document_.view(view);
  const std::size_t given = document_.gltf.bufferViews[view].byteStride;
  const std::size_t stride = given != 0 ? given : row_bytes;
  if (stride < row_bytes)
    document_.fail_here(fmt::format("the stride of buffer view {} is less than a value", view));
  if (offset > bytes.size() ||
      (count > 0 && (count - 1) * stride + row_bytes > bytes.size() - offset))
    document_.fail_here(fmt::format("data runs past the end of buffer view {}", view));
  return {bytes.data() + offset, stride};
}

// Calls `store(element - first, bytes)` for each element in [first, end) that has data, then again
// for each that a sparse accessor replaces.
template <typename Store>
void GltfAccessor::read(std::size_t first, std::size_t end, Store store) const {
  for (std::size_t i = first; i < end && rows_.data != nullptr; ++i)
    store(i - first, rows_.data + i * rows_.stride);
  if (!accessor_.sparse.isSparse) return;
  const auto& sparse = accessor_.sparse;
  if (!is_unsigned(sparse.indices.componentType))
    document_.fail_here("a sparse accessor's indices are not unsigned integers");
  const std::size_t index_bytes = tinygltf::GetComponentSizeInBytes(sparse.indices.componentType);
  const Rows places =
      rows(sparse.indices.bufferView, sparse.indices.byteOffset, sparse.count, index_bytes);
  const Rows values =
      rows(sparse.values.bufferView, sparse.values.byteOffset, sparse.count, row_bytes_);
  for (int i = 0; i < sparse.count; ++i) {
    std::uint32_t place = 0;
    std::memcpy(&place, places.data + i * places.stride, index_bytes);
    if (place >= count()) document_.fail_here("a sparse index is past the end of its accessor");
    if (place >= first && place < end) store(place - first, values.data + i * values.stride);
  }
}

std::vector<glm::vec4> GltfAccessor::vectors(glm::vec4 blank, std::size_t first,
                                             std::size_t end) const {
  const int width = std::min(components_, 4);
  const int columns = components_ / width;
  for (int c = 0; c < width; ++c) blank[c] = 0;
  std::vector<glm::vec4> values;
  reserve_large(values, (end - first) * columns);
  values.assign((end - first) * columns, blank);
  with_type(accessor_.componentType, [&]<typename T>(T /*type*/) {
    read(first, end, [&, normalized = accessor_.normalized](std::size_t i, const char* row) {
      for (int column = 0; column < columns; ++column) {
        float* out = &values[i * columns + column].x;
        for (int c = 0; c < width; ++c) {
          const auto value = static_cast<float>(load<T>(row, column * width + c));
          out[c] = normalized ? normalize<T>(value) : value;
        }
      }
    });
  });
  return values;
}

std::vector<std::uint32_t> GltfAccessor::indices() const {
  if (!is_unsigned(accessor_.componentType))
    document_.fail_here("a primitive's indices are not unsigned integers");
  std::vector<std::uint32_t> values(count());
  with_type(accessor_.componentType, [&]<typename T>(T /*type*/) {
    if constexpr (std::is_unsigned_v<T>)
      read(0, count(), [&](std::size_t i, const char* row) { values[i] = load<T>(row); });
  });
  return values;
}

void expand_draco(GltfDocument& document) {
  constexpr const char* kDraco = "KHR_draco_mesh_compression";
  for (tinygltf::Mesh& mesh : document.gltf.meshes) {
    for (tinygltf::Primitive& primitive : mesh.primitives) {
      if (!primitive.extensions.contains(kDraco) || primitive.mode < TINYGLTF_MODE_TRIANGLES)
        continue;
      const tinygltf::Value& view = extension_member(primitive.extensions, kDraco, "bufferView");
      const tinygltf::Value& ids = extension_member(primitive.extensions, kDraco, "attributes");
      if (!view.IsInt() || !ids.IsObject())
        document.fail_here("a Draco primitive lacks its buffer view or its attributes");
      std::optional<DracoMesh> decoded = decode_draco(document.view(view.GetNumberAsInt()));
      if (!decoded) {
        document.fail_here(
            fmt::format("the Draco data of buffer view {} is damaged", view.GetNumberAsInt()));
      }
      for (const auto& [name, accessor] : primitive.attributes) {
        if (!ids.Has(name) || name.starts_with('_')) continue;
        store_draco(document, accessor, decoded->attributes[ids.Get(name).GetNumberAsInt()],
                    decoded->vertices);
      }
      tinygltf::Accessor indices;
      indices.type = TINYGLTF_TYPE_SCALAR;
      indices.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
      indices.count = decoded->indices.size() / sizeof(std::uint32_t);
      indices.bufferView = document.add_view(std::move(decoded->indices));
      primitive.mode = TINYGLTF_MODE_TRIANGLES;
      primitive.indices = static_cast<int>(document.gltf.accessors.size());
      document.gltf.accessors.push_back(std::move(indices));
    }
  }
}

}  // namespace impasto
