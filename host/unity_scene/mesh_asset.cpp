#include "mesh_asset.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <glm/gtc/packing.hpp>

#include "fail.h"
#include "model.h"

namespace impasto {
namespace {

// Unity's VertexAttributeFormat, since 2019.
enum class VertexFormat : std::uint8_t {
  Float,
  Half,
  Unorm8,
  Snorm8,
  Unorm16,
  Snorm16,
  Uint8,
  Sint8,
  Uint16,
  Sint16,
  Uint32,
  Sint32
};
constexpr std::array<std::size_t, 12> kFormatBytes = {4, 2, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4};

template <typename T>
T value_at(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

float decoded(const char* bytes, VertexFormat format) {
  switch (format) {
    case VertexFormat::Float: return value_at<float>(bytes);
    case VertexFormat::Half: return glm::unpackHalf1x16(value_at<std::uint16_t>(bytes));
    case VertexFormat::Unorm8: return glm::unpackUnorm1x8(value_at<std::uint8_t>(bytes));
    case VertexFormat::Snorm8: return glm::unpackSnorm1x8(value_at<std::uint8_t>(bytes));
    case VertexFormat::Unorm16: return glm::unpackUnorm1x16(value_at<std::uint16_t>(bytes));
    case VertexFormat::Snorm16: return glm::unpackSnorm1x16(value_at<std::uint16_t>(bytes));
    case VertexFormat::Uint8:
    case VertexFormat::Sint8: return value_at<std::uint8_t>(bytes);
    case VertexFormat::Uint16:
    case VertexFormat::Sint16: return value_at<std::uint16_t>(bytes);
    default: return static_cast<float>(value_at<std::uint32_t>(bytes));
  }
}

struct VertexChannel {
  std::size_t stream, offset, dimension;
  VertexFormat format;

  std::size_t bytes() const {
    return dimension * kFormatBytes.at(static_cast<std::size_t>(format));
  }
};

// Every channel's values: those of `Attribute`, and then the bones' weights and their indices.
constexpr std::size_t kWeights = kAttributeCount, kBones = kAttributeCount + 1;
using Channels = std::array<std::vector<glm::vec4>, kAttributeCount + 2>;

// Where each of a file's channels goes. Before 2018 there were eight, and in Unity 4 six.
std::size_t place_of_channel(std::size_t index, std::size_t channels) {
  constexpr std::array<std::size_t, 8> kEight = {0, 1, 3, 4, 5, 6, 7, 2};
  return channels > kEight.size()                 ? index
         : index + 1 == channels && channels >= 6 ? 2
                                                  : kEight.at(index);
}

Channels read_channels(const Field& mesh) {
  constexpr std::size_t kStreams = 4, kAlignment = 16;
  const Field data = mesh.required("m_VertexData");
  const auto count = static_cast<std::size_t>(data["m_VertexCount"].integer(0, 0, INT32_MAX));
  const bool old_formats = mesh["serializedVersion"].integer(10) < 10;
  std::vector<VertexChannel> channels;
  std::array<std::size_t, kStreams> strides{}, starts{};
  for (const Field& entry : data["m_Channels"].children()) {
    VertexChannel channel{static_cast<std::size_t>(entry["stream"].integer(0, 0, kStreams - 1)),
                          static_cast<std::size_t>(entry["offset"].integer(0, 0, 255)),
                          std::min<std::size_t>(entry["dimension"].integer() & 15, 4),
                          entry["format"].choice(VertexFormat::Float, VertexFormat::Sint32)};
    // Before 2019, 2 was a packed colour, which might count as one value, and the rest came one
    // later.
    if (old_formats && channel.format == VertexFormat::Unorm8 && channel.dimension > 0)
      channel.dimension = 4;
    if (old_formats && channel.format > VertexFormat::Unorm8)
      channel.format = static_cast<VertexFormat>(static_cast<int>(channel.format) - 1);
    if (channel.dimension > 0)
      strides.at(channel.stream) =
          std::max(strides.at(channel.stream), (channel.offset + channel.bytes() + 3) / 4 * 4);
    channels.push_back(channel);
  }
  for (std::size_t i = 1; i < kStreams; ++i)
    starts.at(i) =
        (starts.at(i - 1) + strides.at(i - 1) * count + kAlignment - 1) / kAlignment * kAlignment;

  const std::string bytes = data["_typelessdata"].bytes();
  Channels values;
  for (std::size_t i = 0; i < std::min(channels.size(), values.size()); ++i) {
    const VertexChannel& channel = channels[i];
    if (channel.dimension == 0 || count == 0) continue;
    const std::size_t first = starts.at(channel.stream) + channel.offset,
                      stride = strides.at(channel.stream);
    if (first + (count - 1) * stride + channel.bytes() > bytes.size())
      fail(data.where(), fmt::format("this mesh has too little data for its {} vertices", count),
           "mesh", "the file may have been cut short");
    const std::size_t place = place_of_channel(i, channels.size());
    for (std::size_t v = 0; v < count; ++v) {
      glm::vec4& value = values.at(place).emplace_back(0, 0, 0, place >= kWeights ? 0 : 1);
      for (std::size_t c = 0; c < channel.dimension; ++c)
        value[static_cast<int>(c)] = decoded(
            &bytes[first + v * stride + c * channel.bytes() / channel.dimension], channel.format);
    }
  }
  return values;
}

Rig read_rig(const Field& mesh, Channels channels) {
  const std::size_t count = channels[0].size();
  for (const Field& skin : mesh["m_Skin"].children()) {  // Before 2018, weights were not a channel.
    glm::vec4 &weights = channels[kWeights].emplace_back(),
              &bones = channels[kBones].emplace_back();
    for (int c = 0; c < 4; ++c) {
      weights[c] = skin[fmt::format("weight[{}]", c)].number();
      bones[c] = skin[fmt::format("boneIndex[{}]", c)].number();
    }
  }
  channels[kWeights].resize(channels[kBones].size(), {1, 0, 0, 0});  // A lone bone needs no weight.
  Rig rig;
  for (std::uint32_t v = 0; v < std::min(count, channels[kBones].size()); ++v) {
    for (int c = 0; c < 4; ++c) {
      const float bone = channels[kBones][v][c], weight = channels[kWeights][v][c];
      if (weight > 0 && bone >= 0 && bone < 1e6F)
        rig.influences.push_back({v, static_cast<std::uint32_t>(bone), weight});
    }
  }
  // A blend shape is a channel of frames. Its last frame is the one at full weight.
  const Field shapes = mesh["m_Shapes"];
  const std::vector<Field> frames = shapes["shapes"].children(),
                           offsets = shapes["vertices"].children();
  for (std::uint32_t shape = 0; const Field& channel : shapes["channels"].children()) {
    const auto last = static_cast<std::size_t>(channel["frameIndex"].integer(0, 0, 1 << 24) +
                                               channel["frameCount"].integer(1, 1, 1 << 24) - 1);
    const Field frame = last < frames.size() ? frames[last] : Field();
    const std::size_t first = frame["firstVertex"].integer(0, 0, INT32_MAX);
    for (std::size_t i = first;
         i < std::min(first + frame["vertexCount"].integer(0, 0, INT32_MAX), offsets.size()); ++i) {
      const std::uint32_t vertex = offsets[i]["index"].integer(0, 0, INT32_MAX);
      if (vertex < count)
        rig.offsets.push_back(
            {vertex, shape, offsets[i]["vertex"].vec3(), offsets[i]["normal"].vec3()});
    }
    ++shape;
  }
  return rig;
}

// The indices of one submesh, as a plain list.
Mesh read_primitives(const Field& submesh, const std::string& buffer, std::size_t index_bytes,
                     std::size_t vertices) {
  const std::size_t first = submesh["firstByte"].integer(0, 0, INT32_MAX),
                    count = submesh["indexCount"].integer(0, 0, INT32_MAX);
  if (first + count * index_bytes > buffer.size())
    fail(submesh.where(), "this submesh reaches past the end of the index buffer", "mesh",
         "the file may have been cut short");
  const std::int64_t kind =
      submesh["topology"].integer();  // 2 is quads, 3 lines, 4 a line strip, 5 points.
  if (kind == 1) fail_unsupported(submesh.where(), "triangle strips are not supported");
  Mesh mesh{.topology = kind == 2                ? Topology::Quads
                        : kind == 3 || kind == 4 ? Topology::Lines
                        : kind == 5              ? Topology::Points
                                                 : Topology::Triangles};
  const std::uint64_t base = submesh["baseVertex"].integer(0, 0, INT32_MAX);
  for (std::size_t i = 0; i < count; ++i) {
    const char* bytes = &buffer[first + i * index_bytes];
    const std::uint64_t index =
        base + (index_bytes == 2 ? value_at<std::uint16_t>(bytes) : value_at<std::uint32_t>(bytes));
    if (index >= vertices)
      fail(submesh.where(),
           fmt::format("the index {} is past the last of {} vertices", index, vertices), "mesh");
    mesh.indices.insert(mesh.indices.end(), kind == 4 && i > 0 && i + 1 < count ? 2 : 1, index);
  }
  mesh.indices.resize(std::size_t{mesh.primitive_count()} * corners_of(mesh.topology));
  check_mesh_triangles(mesh.primitive_count(), submesh.where());
  return mesh;
}

// Gives the submesh the range of the vertices that it uses, and returns that range's part of the
// rig.
Rig take_vertices(Mesh& mesh, const Channels& channels, const Rig& whole) {
  if (mesh.indices.empty()) return {};
  const std::uint32_t low = std::ranges::min(mesh.indices), high = std::ranges::max(mesh.indices);
  for (std::uint32_t& index : mesh.indices) index -= low;
  for (std::size_t i = 0; i < kAttributeCount; ++i) {
    if (!channels.at(i).empty())
      mesh.streams.at(i).assign(channels.at(i).begin() + low, channels.at(i).begin() + high + 1);
  }
  const auto in_range = [&](const auto& all) {
    std::decay_t<decltype(all)> kept;
    for (const auto& each : all) {
      if (each.vertex >= low && each.vertex <= high) kept.emplace_back(each).vertex -= low;
    }
    return kept;
  };
  return {in_range(whole.influences), in_range(whole.offsets)};
}

}  // namespace

MeshAsset read_mesh_asset(const Field& fields) {
  if (fields["m_CompressedMesh"]["m_Vertices"]["m_NumItems"].flag())
    fail_unsupported(fields.where(), "this mesh is saved with Mesh Compression, which is not read");
  const Channels channels = read_channels(fields);
  const Rig rig = read_rig(fields, channels);
  const std::string indices = fields["m_IndexBuffer"].bytes();
  MeshAsset asset;
  for (const Field& submesh : fields["m_SubMeshes"].children()) {
    Mesh mesh = read_primitives(submesh, indices, fields["m_IndexFormat"].flag() ? 4 : 2,
                                channels[0].size());
    asset.rigs.push_back(take_vertices(mesh, channels, rig));
    asset.submeshes.push_back(std::make_shared<Mesh>(std::move(mesh)));
  }
  for (const Field& pose : fields["m_BindPose"].children()) {
    glm::mat4& matrix = asset.bind_poses.emplace_back();
    for (int i = 0; i < 16; ++i)
      matrix[i % 4][i / 4] = pose[fmt::format("e{}{}", i / 4, i % 4)].number();
  }
  return asset;
}

std::shared_ptr<const Mesh> triangles_of(const MeshAsset& asset) {
  const auto whole = std::make_shared<Mesh>();
  for (const std::shared_ptr<const Mesh>& submesh : asset.submeshes) {
    if (submesh->topology == Topology::Triangles) append_mesh(*whole, *submesh);
  }
  return whole;
}

}  // namespace impasto
