// Room for a mesh's streams. Loading a large mesh is mostly the cost of its first page faults.
#pragma once

#include <cstddef>
#include <vector>

namespace impasto {

/// Asks for large pages, where the system has them. It changes no content.
void prefer_large_pages(void* data, std::size_t bytes);

/// For an empty vector that will be filled to the end.
template <typename T>
void reserve_large(std::vector<T>& values, std::size_t count) {
  values.reserve(count);
  prefer_large_pages(values.data(), count * sizeof(T));
}

}  // namespace impasto
