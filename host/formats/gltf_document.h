// A parsed glTF file, with checked access to its arrays and its bytes.
#pragma once

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <deque>

#include "gltf_json.h"
#include "model.h"

namespace impasto {

class GltfDocument {
 public:
  /// Parses the JSON; buffers and images are read on first use. Throws `Error`.
  GltfDocument(const ModelRequest& request, Diagnostics& diagnostics);
  GltfDocument(const GltfDocument&) = delete;
  GltfDocument& operator=(const GltfDocument&) = delete;

  /// `items[index]`, or an error that names `what`. Also called just to check an index.
  template <typename T>
  const T& at(const std::vector<T>& items, int index, const char* what) const {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
      fail_here(fmt::format("it refers to {} {}, which does not exist", what, index));
    }
    return items[index];
  }

  /// A buffer view's bytes, with meshopt's compression undone. They live as long as the document.
  std::string_view view(int index) const;
  /// Makes a new buffer view of the bytes, and returns its index.
  int add_view(std::string bytes);

  /// The image's encoded bytes, from a buffer view, a data URI or a file; nothing if that file is
  /// missing.
  std::optional<std::string> image_bytes(int index) const;
  /// What messages call the image.
  std::string image_name(int index) const;

  [[noreturn]] void fail_here(const std::string& cause, std::string hint = {}) const;
  void warn_here(const std::string& message, const char* rule = "unsupported") const;
  Diagnostics& diagnostics() const { return diagnostics_; }

  tinygltf::Model gltf;
  const SourceLocation where;

 private:
  std::string_view split_glb(std::string_view file);
  std::filesystem::path path_of(const std::string& uri) const;
  std::string read_uri(const std::string& uri) const;
  std::string_view slice(int buffer, std::size_t offset, std::size_t length, int view) const;

  Diagnostics& diagnostics_;
  GltfJson json_;
  std::optional<std::string_view> binary_chunk_;
  /// Owns the bytes that the string views point into. A deque never moves its elements.
  mutable std::deque<std::string> kept_;
  mutable std::map<int, std::string_view> buffers_, views_;  ///< Those read so far, by index.
};

/// A member of an extension's object; null if either is absent.
const tinygltf::Value& extension_member(const tinygltf::ExtensionMap& extensions,
                                        const std::string& extension, const std::string& member);

}  // namespace impasto
