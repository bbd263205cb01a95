#include "gltf_compression.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "impasto/limits.h"

namespace impasto {
namespace {

// Whether the view obeys the extension's rules and claims a plausible size. meshoptimizer asserts,
// rather than failing, on what the extension forbids.
bool is_allowed(const MeshoptView& view) {
  constexpr std::size_t kWidestVertex = 256;
  constexpr std::size_t kBestRatio = 64;  // Sixteen bytes compress to two bits at the least.
  const std::size_t size = view.count * view.stride;
  if (size > view.bytes.size() * kBestRatio || size > limits::kMaxFileBytes) return false;
  const bool plain = view.filter.empty() || view.filter == "NONE";
  if (view.mode != "ATTRIBUTES") {
    return plain && (view.stride == 2 || view.stride == 4) &&
           (view.mode == "INDICES" || (view.mode == "TRIANGLES" && view.count % 3 == 0));
  }
  return view.stride > 0 && view.stride % 4 == 0 && view.stride <= kWidestVertex &&
         (plain || view.filter == "EXPONENTIAL" ||
          (view.filter == "OCTAHEDRAL" && view.stride <= 8) ||
          (view.filter == "QUATERNION" && view.stride == 8));
}

template <typename T>
void append(std::string& bytes, const T* values, std::size_t count) {
  bytes.append(reinterpret_cast<const char*>(values), count * sizeof(T));
}

}  // namespace

std::optional<std::string> decode_meshopt(const MeshoptView& view) {
  if (!is_allowed(view)) return {};
  std::string bytes(view.count * view.stride, '\0');
  auto decode = meshopt_decodeVertexBuffer;
  if (view.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (view.mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (decode(bytes.data(), view.count, view.stride,
             reinterpret_cast<const unsigned char*>(view.bytes.data()), view.bytes.size()) != 0)
    return {};
  if (view.filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), view.count, view.stride);
  if (view.filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), view.count, view.stride);
  if (view.filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), view.count, view.stride);
  return bytes;
}

std::optional<DracoMesh> decode_draco(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return {};
  draco::Mesh& source = *decoded.value();
  DracoMesh mesh{source.num_points()};
  for (draco::FaceIndex face(0); face < source.num_faces(); ++face)
    append(mesh.indices, source.face(face).data(), 3);
  for (int a = 0; a < source.num_attributes(); ++a) {
    draco::PointAttribute& attribute = *source.attribute(a);
    attribute.set_normalized(false);
    DracoMesh::Values& values = mesh.attributes[static_cast<int>(attribute.unique_id())];
    values = {attribute.num_components()};
    std::array<float, 4> value{};
    if (values.components > static_cast<int>(value.size())) continue;
    for (draco::PointIndex point(0); point < source.num_points(); ++point) {
      if (!attribute.ConvertValue(attribute.mapped_index(point), value.data())) return {};
      append(values.bytes, value.data(), values.components);
    }
  }
  return mesh;
}

}  // namespace impasto
