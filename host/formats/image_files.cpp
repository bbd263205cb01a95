#include "image_files.h"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>

#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "tiff_exr.h"

namespace impasto {
namespace {

using namespace std::string_view_literals;

constexpr const char* kFormats = "the formats are PNG, JPEG, TGA, BMP, PSD, TIFF, HDR and OpenEXR";

// Reads an unsigned big-endian integer of `size` bytes. Bytes past the end count as zero.
std::size_t big_endian(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::size_t value = 0;
  for (std::size_t i = offset; i < offset + size; ++i)
    value = value << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0);
  return value;
}

// Feeds bytes to stb_image, and records whether it needed more than there were. On its own,
// stb_image silently takes the missing end of a truncated file for zeros.
class Source {
 public:
  /// With `endless`, reads past the end give bytes of 1, since zeros would keep the HDR decoder in
  /// its loop for ever.
  Source(std::string_view bytes, bool endless) : rest_(bytes), endless_(endless) {}

  bool ran_out() const { return ran_out_; }

  static const stbi_io_callbacks kCallbacks;

 private:
  // stb_image reads ahead into one small buffer, where a partial read is normal. Any other read
  // asks for exactly what it needs. The first read is padded to full size, because stb_image tries
  // each format on those bytes.
  int read(char* out, int size) {
    const bool first = buffer_ == nullptr;
    if (first) buffer_ = out;
    const auto count = static_cast<int>(rest_.copy(out, size));
    rest_.remove_prefix(count);
    const bool short_of_need = count < size && (count == 0 || out != buffer_);
    ran_out_ |= short_of_need;
    if (!first && !(endless_ && short_of_need)) return count;
    std::fill(out + count, out + size, endless_ ? 1 : 0);
    return size;
  }

  std::string_view rest_;
  const bool endless_;
  const char* buffer_ = nullptr;  // stb_image's read-ahead buffer, known from the first read.
  bool ran_out_ = false;
};

const stbi_io_callbacks Source::kCallbacks = {
    [](void* self, char* out, int size) { return static_cast<Source*>(self)->read(out, size); },
    [](void* self, int size) {
      std::string_view& rest = static_cast<Source*>(self)->rest_;
      rest.remove_prefix(std::min<std::size_t>(size, rest.size()));
    },
    [](void* self) { return static_cast<int>(static_cast<Source*>(self)->rest_.empty()); }};

// The offset of a section of a PSD file. After the 26-byte header come the palette (0), resources
// (1) and layers (2), each led by its length, and then the merged picture (3).
std::size_t psd_section(std::string_view bytes, int index) {
  std::size_t at = 26;
  while (index-- > 0) at += 4 + big_endian(bytes, at, 4);
  return at;
}

// Describes a kind of PSD for which stb_image would give a wrong picture; null for any other. The
// header has the bit depth at byte 22, and the colour mode (3 is RGB) at byte 24.
const char* unsupported_psd(std::string_view bytes) {
  const std::size_t bits = big_endian(bytes, 22, 2);
  if (big_endian(bytes, 24, 2) != 3 || bits > 16) return "PSD, but not 8- or 16-bit RGB";
  if (bits == 16 && big_endian(bytes, psd_section(bytes, 3), 2) != 0) return "a packed 16-bit PSD";
  const std::string_view resources = bytes.substr(0, psd_section(bytes, 2));
  // Resource 0x0421, the version information, has a flag that says if the merged picture is real.
  const std::size_t version = resources.find("8BIM\4\x21\0\0"sv);
  const bool blank = version != std::string_view::npos && version + 16 < resources.size() &&
                     resources[version + 16] == 0;
  return blank ? "a PSD saved without Maximize Compatibility" : nullptr;
}

// Names the file's format if it is recognised but cannot be read; otherwise null.
const char* unsupported_format(std::string_view bytes) {
  constexpr std::pair<std::string_view, const char*> kSignatures[] = {
      {"DDS ", "DDS"}, {"\xABKTX", "KTX"}, {"RIFF", "WebP"}};
  for (const auto& [signature, name] : kSignatures) {
    if (bytes.starts_with(signature)) return name;
  }
  // A BMP has its header's size at byte 14, and its compression (1 and 2 are RLE) at byte 30.
  const std::size_t packing = bytes.starts_with("BM") ? big_endian(bytes, 30, 1) : 0;
  if (big_endian(bytes, 14, 1) >= 40 && (packing == 1 || packing == 2)) return "a run-length BMP";
  return bytes.starts_with("8BPS") && bytes.size() > 26 ? unsupported_psd(bytes) : nullptr;
}

// A PSD's fourth channel is either the layers' transparency, whose colours are stored over white,
// or a channel that the artist painted. stb_image removes the white in both cases, which spoils the
// second. For that case this returns a three-channel copy of the file, to decode the colours from.
std::optional<std::string> psd_colors(std::string_view bytes) {
  const std::size_t channels = big_endian(bytes, 12, 2);
  if (!bytes.starts_with("8BPS") || channels < 4) return {};
  std::size_t at = psd_section(bytes, 2);
  const std::size_t layer_bytes = big_endian(bytes, at, 4);
  const bool has_layers = layer_bytes >= 6 && big_endian(bytes, at + 4, 4) >= 2;
  // A negative layer count means that the fourth channel is transparency.
  if (has_layers && big_endian(bytes, at + 8, 1) >= 0x80) return {};
  at += 4 + layer_bytes;
  std::string colors(bytes);
  colors[13] = 3;  // The low byte of the header's channel count.
  // A run-length encoded picture opens with a table for each channel, of two bytes a row. The
  // tables of the dropped channels must go.
  const std::size_t table = 2 * big_endian(bytes, 14, 4);
  if (big_endian(bytes, at, 2) == 1)
    colors.erase(std::min(at + 2 + 3 * table, colors.size()), (channels - 3) * table);
  return colors;
}

// Refuses unsupported formats and oversized images before any pixel is decoded.
void check_header(std::string_view bytes, const std::string& what, const SourceLocation& named_at) {
  if (const char* format = unsupported_format(bytes)) {
    throw Error(ErrorKind::Unsupported,
                {Severity::Error, named_at,
                 fmt::format("{} is {}, which is not read", what, format), "image", kFormats});
  }
  int width = 0;
  int height = 0;
  const bool known =
      stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &width, &height, nullptr) != 0;
  // stb_image gives no size for a very large PNG, so that is read from the header.
  const bool png = bytes.starts_with("\x89PNG");
  const std::uint64_t across = png ? big_endian(bytes, 16, 4) : std::llabs(width);
  const std::uint64_t down = png ? big_endian(bytes, 20, 4) : std::llabs(height);
  if (known || png) check_image_size(across, down, what, named_at);
  if (!known || across == 0 || down == 0) {
    fail(named_at, fmt::format("cannot decode {}: it is no image, or its header is damaged", what),
         "image", kFormats);
  }
}

Texture decode(std::string_view bytes, const std::string& what, const SourceLocation& named_at) {
  const bool hdr = bytes.starts_with("#?");
  Texture image{.format = hdr ? TexelFormat::Rgba32F : TexelFormat::Rgba8};
  Source source(bytes, hdr);
  const auto load = [&](auto function) -> void* {
    int channels = 0;
    return function(&Source::kCallbacks, &source, &image.width, &image.height, &channels, 4);
  };
  const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
      hdr ? load(stbi_loadf_from_callbacks) : load(stbi_load_from_callbacks), stbi_image_free);
  if (!pixels || source.ran_out()) {
    const char* reason = source.ran_out() ? "it is cut short" : stbi_failure_reason();
    fail(named_at,
         fmt::format("cannot decode {}: {}", what, reason != nullptr ? reason : "damaged"),
         "image");
  }
  const std::size_t row_bytes = image.width * texel_bytes(image.format);
  image.bytes.reserve(row_bytes * image.height);
  // stb_image gives the top row first, and a `Texture` starts at the bottom.
  for (int row = image.height - 1; row >= 0; --row) {
    const std::uint8_t* first = static_cast<const std::uint8_t*>(pixels.get()) + row * row_bytes;
    image.bytes.insert(image.bytes.end(), first, first + row_bytes);
  }
  return image;
}

}  // namespace

Texture decode_image(std::string_view bytes, const std::string& what,
                     const SourceLocation& named_at) {
  if (std::optional<Texture> image = decode_tiff_or_exr(bytes, what, named_at))
    return std::move(*image);
  check_header(bytes, what, named_at);
  Texture image = decode(bytes, what, named_at);
  // `Source` pads its first read with zeros, which hides the truncation of a tiny file. If other
  // padding changes the picture, the decoder read past the end.
  constexpr std::size_t kFirstRead = 128;
  if (bytes.size() < kFirstRead &&
      decode(std::string(bytes).append(kFirstRead - bytes.size(), '\xFF'), what, named_at).bytes !=
          image.bytes)
    fail(named_at, fmt::format("cannot decode {}: it is cut short", what), "image");
  if (const std::optional<std::string> file = psd_colors(bytes)) {
    const Texture colors = decode(*file, what, named_at);
    for (std::size_t i = 0; i < image.bytes.size(); i += 4)
      std::copy_n(&colors.bytes[i], 3, &image.bytes[i]);
  }
  return image;
}

Texture load_image(const std::filesystem::path& file, const SourceLocation& named_at) {
  return decode_image(read_bytes(file, named_at), fmt::format("'{}'", utf8(file)), named_at);
}

std::shared_ptr<const Texture> optional_image(const std::optional<std::string>& bytes,
                                              const std::string& what,
                                              const SourceLocation& named_at,
                                              Diagnostics& diagnostics) {
  const char* format = bytes ? unsupported_format(*bytes) : nullptr;
  if (bytes && format == nullptr)
    return std::make_shared<Texture>(decode_image(*bytes, what, named_at));
  warn(diagnostics, named_at,
       fmt::format("the texture {} is {}, and is left out", what, bytes ? format : "missing"),
       "missing-texture", bytes ? kFormats : "");
  return nullptr;
}

}  // namespace impasto
