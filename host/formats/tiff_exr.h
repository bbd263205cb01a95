// Decodes the two formats that stb_image does not: TIFF with libtiff, and OpenEXR with tinyexr.
#pragma once

#include <optional>
#include <string_view>

#include "impasto/error.h"
#include "impasto/texture.h"

namespace impasto {

/// Nothing if the bytes are of neither format. `what` names the image in errors.
std::optional<Texture> decode_tiff_or_exr(std::string_view bytes, const std::string& what,
                                          const SourceLocation& named_at);

/// Fails if a side is over the limit.
void check_image_size(std::uint64_t width, std::uint64_t height, const std::string& what,
                      const SourceLocation& named_at);

}  // namespace impasto
