// Decoders for glTF's two kinds of geometry compression, meshopt and Draco. Each returns nothing
// for damaged data.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace impasto {

/// A compressed buffer view, as the members of EXT_meshopt_compression describe it.
struct MeshoptView {
  std::string_view bytes;
  std::size_t count = 0, stride = 0;
  std::string mode, filter;
};

std::optional<std::string> decode_meshopt(const MeshoptView& view);

struct DracoMesh {
  /// Tightly packed floats. Integers keep their values: the accessor says if they are normalized.
  struct Values {
    int components = 0;
    std::string bytes;
  };
  std::size_t vertices = 0;
  std::string indices;               ///< Packed 32-bit indices, three for each triangle.
  std::map<int, Values> attributes;  ///< By Draco's unique id.
};

std::optional<DracoMesh> decode_draco(std::string_view bytes);

}  // namespace impasto
