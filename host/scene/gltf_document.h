// A parsed glTF file, with checked access to its arrays and accessors.
#pragma once

#include <tiny_gltf.h>

#include <glm/glm.hpp>

#include "model.h"

namespace impasto {

class GltfDocument {
 public:
  /// Throws `Error`, also for a required extension that is not supported.
  GltfDocument(const ModelRequest& request, Diagnostics& diagnostics);

  template <typename T>
  const T& at(const std::vector<T>& items, int index, const char* what) const {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
      fail_here(std::string("it refers to ") + what + " " + std::to_string(index) +
                ", which does not exist");
    }
    return items[index];
  }

  /// An accessor's values. Absent components come from `blank`. A matrix gives its four columns.
  std::vector<glm::vec4> vectors(int index, glm::vec4 blank = {0, 0, 0, 1}) const;
  std::vector<std::uint32_t> integers(int index) const;
  /// The image's file, wherever it is kept.
  std::string image_bytes(int index) const;

  [[noreturn]] void fail_here(const std::string& cause) const;
  void warn_here(const std::string& message, const char* rule = "unsupported") const;

  tinygltf::Model gltf;
  const SourceLocation where;

 private:
  void parse(const ModelRequest& request);
  void check_extensions() const;
  const tinygltf::Accessor& checked_accessor(int index) const;
  template <typename Store>
  void read(const tinygltf::Accessor& accessor, Store store) const;
  const unsigned char* bytes(int view, std::size_t offset, std::size_t count,
                             std::size_t item_bytes, std::size_t& stride) const;

  Diagnostics& diagnostics_;
};

/// A member of an extension's object; null if either is absent.
const tinygltf::Value& extension_member(const tinygltf::ExtensionMap& extensions,
                                        const std::string& extension, const std::string& member);

}  // namespace impasto
