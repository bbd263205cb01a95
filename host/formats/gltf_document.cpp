#include "gltf_document.h"

#include <fmt/core.h>

#include <charconv>
#include <cstring>

#include "fail.h"
#include "files.h"
#include "gltf_compression.h"
#include "os_paths.h"

namespace tinygltf {
// tinygltf declares this only in the implementation part of its header.
std::string base64_decode(const std::string& text);
}  // namespace tinygltf

namespace impasto {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMeshopt = "EXT_meshopt_compression";

std::string percent_decoded(const std::string& uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                        std::from_chars(&uri[i + 1], &uri[i + 3], byte, 16).ptr == &uri[i + 3];
    path += escape ? static_cast<char>(byte) : uri[i];
    i += escape ? 2 : 0;
  }
  return path;
}

std::size_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

}  // namespace

GltfDocument::GltfDocument(const ModelRequest& request, Diagnostics& diagnostics)
    : where{utf8(request.file)}, diagnostics_(diagnostics) {
  std::string file = read_bytes(request.file, request.named_at);
  json_ = file.starts_with("glTF")
              ? prepare_gltf_json(split_glb(kept_.emplace_back(std::move(file))), where.file, false)
              : prepare_gltf_json(decode_text(std::move(file), where.file), where.file, true);
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&gltf, &error, &warning, json_.text.data(),
                                                static_cast<unsigned>(json_.text.size()), "")) {
    // Only the last line is the cause; earlier lines may be problems that tinygltf recovered from.
    constexpr std::size_t kShown = 300;
    error.erase(error.find_last_not_of('\n') + 1);
    fail_here(error.substr(error.rfind('\n') + 1, kShown));
  }
  for (const std::string& name : json_.ignored_extensions)
    warn_here(fmt::format("the extension {} is ignored", name));
  for (tinygltf::Mesh& mesh : gltf.meshes) {
    for (tinygltf::Primitive& primitive : mesh.primitives) {
      // Undo the move of the indices into the attributes; see `kIndicesAttribute`.
      if (const auto indices = primitive.attributes.extract(kIndicesAttribute))
        primitive.indices = indices.mapped();
    }
    // The glTF specification says to skip primitives that have no positions.
    if (std::erase_if(mesh.primitives, [](const tinygltf::Primitive& primitive) {
          return !primitive.attributes.contains("POSITION");
        }) > 0) {
      warn_here(fmt::format("a primitive of mesh {} has no positions, and is skipped",
                            &mesh - gltf.meshes.data()),
                "no-positions");
    }
  }
}

// Returns a GLB file's JSON chunk, and keeps its binary chunk. The file's header is three 32-bit
// words (magic, version, length), and a chunk's header is two (length, type).
std::string_view GltfDocument::split_glb(std::string_view file) {
  constexpr std::size_t kHeader = 12;
  constexpr std::size_t kChunkHeader = 8;
  const char* const hint = "copy or download it again";
  if (file.size() < kHeader + kChunkHeader) fail_here("it is cut short in its header", hint);
  if (word_at(file, 4) != 2)
    fail_here(fmt::format("it is of version {}", word_at(file, 4)), "export it again as glTF 2.0");
  if (word_at(file, 8) > file.size()) {
    fail_here(fmt::format("it is cut short: {} bytes of {}", file.size(), word_at(file, 8)), hint);
  }
  std::optional<std::string_view> json;
  std::string_view rest = file.substr(0, std::max(word_at(file, 8), kHeader)).substr(kHeader);
  while (rest.size() >= kChunkHeader) {
    const std::size_t length = word_at(rest, 0);
    if (length > rest.size() - kChunkHeader) fail_here("a chunk runs past its end", hint);
    const std::string_view type = rest.substr(4, 4);
    if (type == "JSON" && !json) json = rest.substr(kChunkHeader, length);
    if (type.starts_with("BIN") && !binary_chunk_)
      binary_chunk_ = rest.substr(kChunkHeader, length);
    rest.remove_prefix(kChunkHeader + length);
  }
  if (!json) fail_here("it has no JSON chunk");
  return *json;
}

void GltfDocument::fail_here(const std::string& cause, std::string hint) const {
  fail_gltf(where, cause, std::move(hint));
}

void GltfDocument::warn_here(const std::string& message, const char* rule) const {
  warn(diagnostics_, where, message, rule);
}

// The file that a URI names. Some exporters do not escape their URIs, so the undecoded name is used
// if only that file exists.
fs::path GltfDocument::path_of(const std::string& uri) const {
  const fs::path folder = utf8_path(where.file).parent_path();
  const fs::path as_written = resolve_path(folder, uri);
  const fs::path decoded = resolve_path(folder, percent_decoded(uri));
  std::error_code error;
  return exists(decoded, error) || !exists(as_written, error) ? decoded : as_written;
}

std::string GltfDocument::read_uri(const std::string& uri) const {
  if (!uri.starts_with("data:")) return read_bytes(path_of(uri), where);
  const std::size_t comma = uri.find(',');
  if (comma == std::string::npos) fail_here("a data URI has no comma");
  const bool base64 = std::string_view(uri).substr(0, comma).ends_with(";base64");
  const std::string data = percent_decoded(uri.substr(comma + 1));
  return base64 ? tinygltf::base64_decode(data) : data;
}

// A checked range of a buffer, which is loaded on first use. `view` is for messages.
std::string_view GltfDocument::slice(int buffer, std::size_t offset, std::size_t length,
                                     int view) const {
  const GltfResource& source = at(json_.buffers, buffer, "buffer");
  if (!buffers_.contains(buffer)) {
    if (source.uri.empty() && (buffer != 0 || !binary_chunk_))
      fail_here(fmt::format("buffer {} has no data", buffer));
    const std::string_view bytes =
        source.uri.empty() ? *binary_chunk_ : kept_.emplace_back(read_uri(source.uri));
    if (bytes.size() < source.length) {
      const bool is_file = !source.uri.empty() && !source.uri.starts_with("data:");
      fail_here(fmt::format("buffer {}{} is cut short: {} bytes of {}", buffer,
                            is_file ? " ('" + source.uri + "')" : "", bytes.size(), source.length));
    }
    buffers_[buffer] = bytes;
  }
  const std::string_view bytes = buffers_[buffer];
  if (offset > bytes.size() || length > bytes.size() - offset)
    fail_here(fmt::format("buffer view {} runs past the end of buffer {}", view, buffer));
  return bytes.substr(offset, length);
}

std::string_view GltfDocument::view(int index) const {
  if (const auto known = views_.find(index); known != views_.end()) return known->second;
  const tinygltf::BufferView& source = at(gltf.bufferViews, index, "buffer view");
  if (!source.extensions.contains(kMeshopt))
    return views_[index] = slice(source.buffer, source.byteOffset, source.byteLength, index);
  const auto number = [&](const char* name) {
    const tinygltf::Value& value = extension_member(source.extensions, kMeshopt, name);
    return value.IsNumber() ? static_cast<std::size_t>(value.GetNumberAsInt()) : 0;
  };
  const auto text = [&](const char* name) {
    return extension_member(source.extensions, kMeshopt, name).Get<std::string>();
  };
  std::optional<std::string> bytes = decode_meshopt(
      {slice(static_cast<int>(number("buffer")), number("byteOffset"), number("byteLength"), index),
       number("count"), number("byteStride"), text("mode"), text("filter")});
  if (!bytes) fail_here(fmt::format("the meshopt data of buffer view {} is damaged", index));
  return views_[index] = kept_.emplace_back(std::move(*bytes));
}

int GltfDocument::add_view(std::string bytes) {
  const int index = static_cast<int>(gltf.bufferViews.size());
  gltf.bufferViews.emplace_back();
  views_[index] = kept_.emplace_back(std::move(bytes));
  return index;
}

std::optional<std::string> GltfDocument::image_bytes(int index) const {
  const GltfResource& image = at(json_.images, index, "image");
  if (image.view >= 0) return std::string(view(image.view));
  if (image.uri.empty()) fail_here(fmt::format("image {} has no data", index));
  if (std::error_code error; !image.uri.starts_with("data:") && !exists(path_of(image.uri), error))
    return {};
  return read_uri(image.uri);
}

std::string GltfDocument::image_name(int index) const {
  const std::string& uri = at(json_.images, index, "image").uri;
  return uri.empty() || uri.starts_with("data:") ? fmt::format("image {}", index)
                                                 : fmt::format("'{}'", percent_decoded(uri));
}

const tinygltf::Value& extension_member(const tinygltf::ExtensionMap& extensions,
                                        const std::string& extension, const std::string& member) {
  static const tinygltf::Value kNull;
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(member) ? found->second.Get(member) : kNull;
}

}  // namespace impasto
