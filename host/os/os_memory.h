// Allocates large arrays, such as a mesh's vertex streams, in huge pages. Loading a large mesh is
// mostly the cost of its first page faults, and huge pages need far fewer.
#pragma once

#include <cstddef>
#include <vector>

namespace impasto {

/// Asks the system to back the range with huge pages. Does nothing except on Linux.
void prefer_large_pages(void* data, std::size_t bytes);

/// Reserves memory, in huge pages if possible, for an empty vector that will be filled completely.
template <typename T>
void reserve_large(std::vector<T>& values, std::size_t count) {
  values.reserve(count);
  prefer_large_pages(values.data(), count * sizeof(T));
}

}  // namespace impasto
