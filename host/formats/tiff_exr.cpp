#include "tiff_exr.h"

#include <fmt/core.h>
#include <tiffio.h>
#include <tinyexr.h>

#include <memory>
#include <sstream>
#include <tiffio.hxx>

#include "fail.h"
#include "impasto/limits.h"

namespace impasto {
namespace {

[[noreturn]] void fail_to_decode(const std::string& what, const SourceLocation& named_at,
                                 std::string_view cause) {
  fail(named_at, fmt::format("cannot decode {}: {}", what, cause), "image");
}

Texture decode_tiff(std::string_view bytes, const std::string& what,
                    const SourceLocation& named_at) {
  TIFFSetErrorHandler(nullptr);  // The default handlers print.
  TIFFSetWarningHandler(nullptr);
  std::istringstream stream{std::string(bytes)};
  const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFStreamOpen("image", &stream), TIFFClose);
  if (!tiff) fail_to_decode(what, named_at, "its TIFF header is damaged, or it is cut short");
  if (char cause[1024]; TIFFRGBAImageOK(tiff.get(), cause) == 0)
    fail_to_decode(what, named_at, cause);
  std::uint32_t width = 0, height = 0;
  TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
  check_image_size(width, height, what, named_at);
  // libtiff multiplies colours by alpha, unless it is told that this has been done.
  std::uint16_t extras = 0, *kinds = nullptr;
  if (TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds) != 0 && extras > 0)
    kinds[0] = EXTRASAMPLE_ASSOCALPHA;
  std::vector<std::uint32_t> texels(std::size_t{width} * height);
  if (texels.empty() || TIFFReadRGBAImage(tiff.get(), width, height, texels.data(), 1) == 0)
    fail_to_decode(what, named_at, "it is damaged, or cut short");
  Texture image{.width = static_cast<int>(width), .height = static_cast<int>(height)};
  image.bytes.reserve(4 * texels.size());
  for (const std::uint32_t texel : texels) {
    for (int shift = 0; shift < 32; shift += 8) image.bytes.push_back(texel >> shift);
  }
  return image;
}

Texture decode_exr(std::string_view bytes, const std::string& what,
                   const SourceLocation& named_at) {
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  EXRVersion version;
  EXRHeader header;
  InitEXRHeader(&header);
  const bool has_header =
      ParseEXRVersionFromMemory(&version, data, bytes.size()) == TINYEXR_SUCCESS &&
      ParseEXRHeaderFromMemory(&header, &version, data, bytes.size(), nullptr) == TINYEXR_SUCCESS;
  const auto window = header.data_window;
  FreeEXRHeader(&header);
  if (!has_header)
    fail_to_decode(what, named_at, "its OpenEXR header is damaged, or of a kind that is not read");
  check_image_size(std::int64_t{window.max_x} - window.min_x + 1,
                   std::int64_t{window.max_y} - window.min_y + 1, what, named_at);

  Texture image{.format = TexelFormat::Rgba32F};
  float* texels = nullptr;
  if (LoadEXRFromMemory(&texels, &image.width, &image.height, data, bytes.size(), nullptr) !=
      TINYEXR_SUCCESS)
    fail_to_decode(what, named_at, "it is damaged, or cut short, or has no R, G and B");
  const std::unique_ptr<float, void (*)(void*)> owner(texels, std::free);
  const std::size_t row_bytes = image.width * texel_bytes(image.format);
  for (int row = image.height - 1; row >= 0; --row) {  // A `Texture` starts at the bottom.
    const auto* first = reinterpret_cast<const std::uint8_t*>(texels) + row * row_bytes;
    image.bytes.insert(image.bytes.end(), first, first + row_bytes);
  }
  return image;
}

}  // namespace

std::optional<Texture> decode_tiff_or_exr(std::string_view bytes, const std::string& what,
                                          const SourceLocation& named_at) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv))
    return decode_tiff(bytes, what, named_at);
  if (bytes.starts_with("v/1\x01")) return decode_exr(bytes, what, named_at);
  return {};
}

void check_image_size(std::uint64_t width, std::uint64_t height, const std::string& what,
                      const SourceLocation& named_at) {
  if (std::max(width, height) <= limits::kMaxSide) return;
  fail(named_at,
       fmt::format("{} is {}x{}, over the limit of {} pixels a side", what, width, height,
                   limits::kMaxSide),
       "limit");
}

}  // namespace impasto
