// Reading whole files, and the files embedded at build time.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "impasto/error.h"
#include "impasto/limits.h"

namespace impasto {

/// Reads a whole file, or throws `Error`. `named_at` is where the user's input names the file;
/// errors point there when it is known.
std::string read_bytes(const std::filesystem::path& path, const SourceLocation& named_at = {});

/// As `read_bytes`, then `decode_text`.
std::string read_text(const std::filesystem::path& path, const SourceLocation& named_at = {},
                      std::uint64_t limit = limits::kMaxTextFileBytes);

/// Converts a file's bytes to UTF-8 with no byte-order mark and with LF line endings. The input is
/// taken for UTF-16 only if its mark says so; other encodings pass through. `file` is for messages.
std::string decode_text(std::string bytes, const std::string& file);

/// Fails at the first `[` or `{` that is nested past the limit. Call it before parsing YAML or
/// JSON, since both parsers would otherwise allocate memory for every level first.
void check_nesting(std::string_view text, const std::string& file);

/// Resolves a path as Windows would: with either slash, and in any letter case. A path that matches
/// no file comes back as written, so that the error from reading it shows the user's spelling.
std::filesystem::path resolve_path(const std::filesystem::path& folder, std::string_view written);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

struct EmbeddedFile {
  std::string_view name;  ///< The path from the project's root.
  std::string_view bytes;
};
/// The files compiled into the program. cmake/Embed.cmake generates the definition.
std::span<const EmbeddedFile> embedded_files();
/// Names match in any letter case.
std::optional<std::string_view> find_embedded(std::string_view name);

}  // namespace impasto
