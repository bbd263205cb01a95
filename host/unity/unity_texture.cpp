#include "unity_texture.h"

#include <fmt/core.h>

#include <bit>
#include <climits>

#include "fail.h"
#include "files.h"
#include "image_files.h"
#include "images.h"
#include "os_paths.h"
#include "saved_texture.h"

namespace impasto {
namespace {

using Keys = std::initializer_list<std::string_view>;

// These enums have the numbers that a .meta file stores.
enum class Shape { Flat = 1, Cube = 2, Array = 4, Volume = 8 };
enum class Rounding { None, Nearest, Larger, Smaller };
enum class AlphaSource { None, Input, Grey };

// A texture's import settings from its .meta file, with defaults for whatever is absent.
class Settings {
 public:
  explicit Settings(Field importer) : importer_(importer) {}

  // The integer setting, from 0 to `highest`, at a path of keys. Gives `otherwise` if it is absent
  // or -1, which Unity writes for a setting that was never touched.
  template <typename T>
  T get(Keys keys, T otherwise, int highest = 1) const {
    const std::int64_t number = at(keys).integer(-1);
    if (number < -1 || number > highest)
      at(keys).fail_expecting(fmt::format("from -1 to {}", highest));
    return number < 0 ? otherwise : static_cast<T>(number);
  }

  float bumpiness() const { return at({"bumpmap", "heightScale"}).number(kUsualBumpiness); }

  bool is_normal_map() const {
    // Texture type 1 is Normal Map.
    return get({"textureType"}, 0, INT_MAX) == 1 || get({"bumpmap", "externalNormalMap"}, false);
  }

  Shape shape() const {
    const bool old_cube = get({"generateCubemap"}, 0, INT_MAX) != 0;
    return get({"textureShape"}, old_cube ? Shape::Cube : Shape::Flat, 8);
  }

  // The Max Size setting. Impasto draws as a desktop player would, so a Standalone override wins.
  int largest_side() const {
    int largest = std::max(get({"maxTextureSize"}, limits::kMaxSide, INT_MAX), 1);
    for (const Field& platform : importer_["platformSettings"].children()) {
      const std::string_view target = platform["buildTarget"].text();
      const int side = platform["maxTextureSize"].integer(largest, 1, INT_MAX);
      if (target == "Standalone" && platform["overridden"].flag()) return side;
      if (target == "DefaultTexturePlatform") largest = side;
    }
    return largest;
  }

  Sampler sampler() const {
    const Wrap both = get({"textureSettings", "wrapMode"}, Wrap::Repeat, 3);
    return {get({"textureSettings", "wrapU"}, both, 3), get({"textureSettings", "wrapV"}, both, 3),
            get({"textureSettings", "filterMode"}, Filter::Bilinear, 2),
            get({"mipmaps", "enableMipMap"}, true)};
  }

  bool srgb() const {
    return !is_normal_map() && !is_single_channel() &&
           get({"mipmaps", "sRGBTexture"}, !get({"mipmaps", "linearTexture"}, false));
  }

  // Texture type 10 is Single Channel.
  bool is_single_channel() const { return get({"textureType"}, 0, INT_MAX) == 10; }

  // Unity packs the swizzle into one integer: a `Channel` in each byte, with red's the lowest.
  Swizzle swizzle() const {
    constexpr int kRgba = 0x03020100;
    const int bytes = get({"swizzle"}, kRgba, INT_MAX);
    Swizzle swizzle{};
    for (std::size_t c = 0; c < swizzle.size(); ++c)
      swizzle.at(c) =
          static_cast<Channel>(std::min(bytes >> 8 * c & 255, static_cast<int>(Channel::One)));
    return swizzle;
  }

  // Warns of the mipmap settings that Impasto ignores. Returns the last warning, or an empty
  // string.
  std::string warn_of_ignored(Diagnostics& diagnostics) const {
    std::string problem;
    const auto ignore = [&](Keys keys, const char* setting) {
      if (!sampler().mipmaps || !at(keys).flag()) return;
      problem = fmt::format("the import setting {} is ignored", setting);
      warn(diagnostics, at(keys).where(), problem, "unsupported");
    };
    ignore({"mipmaps", "mipMapsPreserveCoverage"}, "Preserve Coverage");
    ignore({"mipmaps", "borderMipMap"}, "Replicate Border");
    ignore({"mipmaps", "fadeOut"}, "Fadeout to Gray");
    if (const float bias = at({"textureSettings", "mipBias"}).number();
        bias != -1 && bias != -100)  // Both mean "never touched".
      ignore({"textureSettings", "mipBias"}, "Mip Bias");
    return problem;
  }

 private:
  Field at(Keys keys) const {
    Field field = importer_;
    for (const std::string_view key : keys) field = field[key];
    return field;
  }

  const Field importer_;
};

int rounded(int side, Rounding rounding) {
  const auto larger = static_cast<int>(std::bit_ceil<unsigned>(side));
  const auto smaller = static_cast<int>(std::bit_floor<unsigned>(side));
  switch (rounding) {
    case Rounding::Nearest: return side - smaller < larger - side ? smaller : larger;
    case Rounding::Larger: return larger;
    case Rounding::Smaller: return smaller;
    default: return side;
  }
}

// Rounds the sides as Non-Power of 2 asks, then shrinks the image to fit Max Size.
Texture at_import_size(Texture image, const Settings& settings) {
  const Rounding rounding = settings.get({"nPOTScale"}, Rounding::None, 3);
  const glm::ivec2 size(rounded(image.width, rounding), rounded(image.height, rounding));
  const int longer = std::max(size.x, size.y);
  const glm::ivec2 fitted = glm::max(size * std::min(settings.largest_side(), longer) / longer, 1);
  if (fitted == glm::ivec2(image.width, image.height)) return image;
  return resized(image, fitted.x, fitted.y);
}

Texture import_normals(const Texture& image, const Settings& settings) {
  Texture normals =
      settings.get({"bumpmap", "convertToNormalMap"}, false)
          ? normals_from_height(image,
                                settings.get({"bumpmap", "normalMapFilter"}, SlopeFilter::Smooth),
                                settings.bumpiness())
          : without_alpha(image);
  if (!settings.get({"bumpmap", "flipGreenChannel"}, false)) return normals;
  return swizzled(normals, {Channel::R, Channel::OneMinusG, Channel::B, Channel::A});
}

Texture with_alpha_source(Texture image, const Settings& settings) {
  const bool from_grey = settings.get({"grayScaleToAlpha"}, false);
  switch (settings.get({"alphaUsage"}, from_grey ? AlphaSource::Grey : AlphaSource::Input, 2)) {
    case AlphaSource::None: return without_alpha(image);
    case AlphaSource::Grey: return with_grey_as_alpha(image);
    default:
      if (settings.get({"alphaIsTransparency"}, false)) dilate_colors(image);
      return image;
  }
}

// The settings that change what each channel holds.
Texture import_channels(Texture image, const Settings& settings) {
  using enum Channel;
  if (const Swizzle swizzle = settings.swizzle(); swizzle != Swizzle{R, G, B, A})
    image = swizzled(image, swizzle);
  if (settings.shape() == Shape::Flat) image = at_import_size(std::move(image), settings);
  if (settings.is_normal_map()) return import_normals(image, settings);
  image = with_alpha_source(std::move(image), settings);
  if (!settings.is_single_channel()) return image;
  const bool red = settings.get({"singleChannelComponent"}, false);
  return swizzled(image, red ? Swizzle{R, Zero, Zero, One} : Swizzle{Zero, Zero, Zero, A});
}

// Shrinks each side of a cube to fit Max Size.
Texture at_cube_size(Texture cube, const Settings& settings) {
  const int side = settings.largest_side();
  if (cube.width <= side) return cube;
  const std::ptrdiff_t bytes = std::ssize(cube.bytes) / cube.layers;
  std::vector<Texture> faces;
  for (auto face = cube.bytes.begin(); face != cube.bytes.end(); face += bytes) {
    faces.push_back(
        resized({TextureKind::Flat, cube.format, cube.width, cube.height, 1, {face, face + bytes}},
                side, side));
  }
  return stack_images(TextureKind::Cube, faces, {});
}

// An array or a volume from the cells of a flipbook, which run across from the top left.
std::optional<Texture> stack_cells(const Texture& image, const Settings& settings,
                                   const SourceLocation& named_at) {
  const int columns = std::max(settings.get({"flipbookColumns"}, 1, INT_MAX), 1);
  const int rows = std::max(settings.get({"flipbookRows"}, 1, INT_MAX), 1);
  if (columns > image.width || rows > image.height) return {};
  if (columns * rows > limits::kMaxSide)
    fail(named_at, fmt::format("this texture is over the limit of {} layers", limits::kMaxSide),
         "limit");
  Texture stack{settings.shape() == Shape::Volume ? TextureKind::Volume : TextureKind::Array,
                image.format, image.width / columns, image.height / rows, columns * rows};
  const auto texel = static_cast<std::ptrdiff_t>(texel_bytes(image.format));
  for (int layer = 0; layer < stack.layers; ++layer) {
    for (int y = 0; y < stack.height; ++y) {
      const std::ptrdiff_t row = image.height - (layer / columns + 1) * stack.height + y;
      const auto first =
          image.bytes.begin() +
          (row * image.width + std::ptrdiff_t{layer % columns} * stack.width) * texel;
      stack.bytes.insert(stack.bytes.end(), first, first + stack.width * texel);
    }
  }
  return stack;
}

MaterialTexture read_render_texture(const Field& fields, const std::string& name) {
  // The formats with floats, as RenderTextureFormat and then as GraphicsFormat numbers them.
  const std::int64_t format = fields["m_ColorFormat"].integer();
  const bool hdr =
      fields["m_EnableCompatibleFormat"]
          ? (format >= 45 && format <= 52) || format == 74
          : format == 2 || format == 9 || (format >= 11 && format <= 15) || format == 22;
  return {.texture = std::make_shared<Texture>(Texture{.bytes = {0, 0, 0, 0}}),
          .sampler = read_sampler(fields["m_TextureSettings"]),
          .render_texture = std::make_shared<RenderTexture>(
              RenderTexture{name, fields["m_Width"].integer(256, 1, limits::kMaxSide),
                            fields["m_Height"].integer(256, 1, limits::kMaxSide), hdr,
                            samples_in(fields["m_AntiAliasing"])})};
}

}  // namespace

MaterialTexture import_unity_texture(const std::filesystem::path& file,
                                     const SourceLocation& named_at, Assets& assets) {
  Diagnostics& diagnostics = assets.diagnostics();
  const std::string what = fmt::format("'{}'", utf8(file));
  const auto leave_out = [&](const char* cause) {
    const std::string problem = fmt::format("the texture {} {}, and is left out", what, cause);
    warn(diagnostics, named_at, problem, "missing-texture");
    return MaterialTexture{.problem = problem};
  };
  if (std::error_code error; !is_regular_file(file, error)) return leave_out("is missing");
  const Field importer = assets.importer(file, "TextureImporter");
  const Settings settings(importer);
  const std::string bytes = read_bytes(file, named_at);
  // Render textures and the like are Unity's own assets, as text or binary.
  if (!importer && (bytes.find("%YAML") < 4 || assets.importer(file, "NativeFormatImporter"))) {
    const Field target = bytes.find("%YAML") < 4
                             ? assets.serialized(file, named_at).first(ClassId::RenderTexture)
                             : Field();
    return target ? read_render_texture(target, utf8(file.stem()))
                  : leave_out("is not an image file");
  }
  const auto image = optional_image(bytes, what, named_at, diagnostics);
  if (!image) return {.problem = fmt::format("the texture {} cannot be read", what)};
  std::optional<Texture> texture;
  if (settings.shape() == Shape::Flat) {
    texture = import_channels(*image, settings);
  } else if (settings.shape() == Shape::Cube) {
    texture = cube_from_image(import_channels(*image, settings));
    if (!texture) return leave_out("is a cube map, but no strip, wide cross or panorama");
    texture = at_cube_size(std::move(*texture), settings);
  } else {
    texture = stack_cells(import_channels(*image, settings), settings, named_at);
    if (!texture)
      return leave_out("is an array or a volume, with more columns or rows than texels");
  }
  return {.texture = std::make_shared<Texture>(std::move(*texture)),
          .sampler = settings.sampler(),
          .srgb = settings.srgb() && image->format == TexelFormat::Rgba8,
          .problem = settings.warn_of_ignored(diagnostics),
          .source_size = {image->width, image->height}};
}

}  // namespace impasto
