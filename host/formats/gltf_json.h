// A glTF file's JSON, checked and made ready for tinygltf.
//
// tinygltf passes over a value of the wrong type as if it were absent. It also reads every buffer
// and image at once, by its own rules for paths, and refuses a buffer that compression leaves
// empty. So types are checked here, and buffers and images are taken out.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "impasto/error.h"

namespace impasto {

/// Where a buffer or an image is kept.
struct GltfResource {
  std::string uri;
  int view = -1;           ///< The buffer view of an image that has no URI.
  std::size_t length = 0;  ///< The stated size of a buffer, in bytes.
};

/// A primitive's indices pass through tinygltf as an attribute of this name. tinygltf refuses a
/// real `indices` accessor that has no buffer view, which is how Draco primitives are written.
inline constexpr const char* kIndicesAttribute = "indices";

struct GltfJson {
  std::string text;  ///< The checked JSON, without its buffers and images.
  std::vector<GltfResource> buffers, images;
  std::set<std::string> ignored_extensions;
};

/// Throws `Error`, also for a required extension that is not supported. `has_lines` is false for
/// the JSON inside a GLB, where a line number would not help the user.
GltfJson prepare_gltf_json(std::string_view text, const std::string& file, bool has_lines);

[[noreturn]] void fail_gltf(const SourceLocation& where, const std::string& cause,
                            std::string hint = {});

}  // namespace impasto
