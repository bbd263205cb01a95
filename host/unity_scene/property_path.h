// Applies a prefab instance's modifications, each of which sets one value at a path such as
// `m_Materials.Array.data[0]`.
#pragma once

#include "serialized_file.h"

namespace impasto {

/// Sets the value in `fields`, adding whatever the path lacks. The nodes on the way are copied into
/// the arena, unless `owner` has done so already, so that the prefab's other instances keep theirs.
void apply_modification(Node& fields, std::string_view path, const Field& value,
                        std::uint32_t owner, NodeArena& arena);

}  // namespace impasto
