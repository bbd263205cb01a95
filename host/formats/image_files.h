// Decodes image files into textures: PNG, JPEG, TGA, BMP, PSD, GIF, TIFF, HDR and OpenEXR.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "impasto/error.h"
#include "impasto/texture.h"

namespace impasto {

/// `what` names the image in errors. A format that is known but not read is `Unsupported`.
Texture decode_image(std::string_view bytes, const std::string& what,
                     const SourceLocation& named_at);
Texture load_image(const std::filesystem::path& file, const SourceLocation& named_at);

/// Decodes a texture that a model or a material refers to. If it is missing (no `bytes`) or in an
/// unsupported format, the result is null, with a warning. A damaged image is still an error.
std::shared_ptr<const Texture> optional_image(const std::optional<std::string>& bytes,
                                              const std::string& what,
                                              const SourceLocation& named_at,
                                              Diagnostics& diagnostics);

}  // namespace impasto
