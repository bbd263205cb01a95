#include "welding.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "hash.h"
#include "os_memory.h"

namespace impasto {

std::vector<std::uint32_t> number_distinct(std::span<const std::vector<glm::vec4>> streams) {
  using VertexValues = std::array<glm::vec4, kAttributeCount>;
  // Vertices are compared as bytes, so that NaN equals itself. Adding zero turns −0 into 0.
  const auto bytes_of = [&](std::uint32_t vertex, VertexValues& values) {
    std::size_t count = 0;
    for (const std::vector<glm::vec4>& stream : streams) {
      if (!stream.empty()) values.at(count++) = stream[vertex] + 0.0F;
    }
    return std::string_view(reinterpret_cast<const char*>(values.data()), count * sizeof values[0]);
  };
  VertexValues first, second;  // Scratch space for `bytes_of`.
  const auto hash = [&](std::uint32_t vertex) {
    return static_cast<std::size_t>(hash_bytes(bytes_of(vertex, first)));
  };
  const auto same = [&](std::uint32_t a, std::uint32_t b) {
    return bytes_of(a, first) == bytes_of(b, second);
  };
  std::vector<std::uint32_t> numbers(streams[0].size());
  std::unordered_set<std::uint32_t, decltype(hash), decltype(same)> seen(numbers.size() / 4, hash,
                                                                         same);
  for (std::uint32_t vertex = 0; vertex < numbers.size(); ++vertex) {
    const auto [earliest, is_new] = seen.insert(vertex);
    numbers[vertex] = is_new ? static_cast<std::uint32_t>(seen.size() - 1) : numbers[*earliest];
  }
  return numbers;
}

void weld_vertices(Mesh& mesh) {
  const std::vector<std::uint32_t> numbers = number_distinct(mesh.streams);
  if (numbers.empty()) return;
  const std::size_t distinct = std::ranges::max(numbers) + 1;
  for (std::vector<glm::vec4>& stream : mesh.streams) {
    if (stream.empty()) continue;
    std::vector<glm::vec4> welded(distinct);
    for (std::size_t vertex = 0; vertex < numbers.size(); ++vertex)
      welded[numbers[vertex]] = stream[vertex];
    stream = std::move(welded);
  }
  for (std::uint32_t& index : mesh.indices) index = numbers[index];
}

void unshare_vertices(Mesh& mesh) {
  for (std::vector<glm::vec4>& stream : mesh.streams) {
    if (stream.empty()) continue;
    std::vector<glm::vec4> unshared;
    reserve_large(unshared, mesh.indices.size());
    for (const std::uint32_t index : mesh.indices) unshared.push_back(stream[index]);
    stream = std::move(unshared);
  }
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
}

}  // namespace impasto
