// Reads a glTF accessor, a typed array in a buffer, with every access checked against its bounds.
#pragma once

#include <glm/vec4.hpp>

#include "gltf_document.h"

namespace impasto {

class GltfAccessor {
 public:
  /// Fails unless an element has from `least` to `most` components. `use` is for that message.
  GltfAccessor(const GltfDocument& document, int index, const std::string& use, int least,
               int most);

  std::size_t count() const { return accessor_.count; }

  /// Absent components come from `blank`. A matrix gives its four columns.
  std::vector<glm::vec4> vectors(glm::vec4 blank = {0, 0, 0, 1}) const {
    return vectors(blank, 0, count());
  }
  /// Only the elements from `first` up to `end`.
  std::vector<glm::vec4> vectors(glm::vec4 blank, std::size_t first, std::size_t end) const;
  std::vector<std::uint32_t> indices() const;

 private:
  /// Strided elements in a buffer view.
  struct Rows {
    const char* data = nullptr;
    std::size_t stride = 0;
  };
  /// Locates `count` elements in a buffer view, and fails unless all lie inside it.
  Rows rows(int view, std::size_t offset, std::size_t count, std::size_t row_bytes) const;
  template <typename Store>
  void read(std::size_t first, std::size_t end, Store store) const;

  const GltfDocument& document_;
  const tinygltf::Accessor& accessor_;
  int components_;
  std::size_t row_bytes_ = 0;  ///< The size of one element.
  Rows rows_;  ///< Null data means that the accessor has no buffer view, and reads as zeros.
};

/// Decodes each Draco-compressed primitive and points its accessors at the result, so that later
/// code reads it like any other primitive.
void expand_draco(GltfDocument& document);

}  // namespace impasto
