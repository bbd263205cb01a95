#include "unity_texture.h"

#include <fmt/core.h>

#include <bit>
#include <climits>

#include "fail.h"
#include "files.h"
#include "image_files.h"
#include "images.h"
#include "unity_yaml.h"

namespace impasto {
namespace {

using Keys = std::initializer_list<std::string_view>;

enum class Shape { Flat = 1, Cube = 2, Array = 4, Volume = 8 };
enum class Rounding { None, Nearest, Larger, Smaller };
enum class AlphaSource { None, Input, Grey };

class Settings {
 public:
  explicit Settings(const std::filesystem::path& file)
      : importer_(read_importer(file, "TextureImporter")) {}

  bool exist() const { return importer_.has_value(); }

  // Unity writes -1 for a setting that was never touched.
  template <typename T>
  T get(Keys keys, T otherwise, int highest = 1) const {
    const auto value = find_value(importer_, keys);
    const int number = value ? value->integer(-1, highest) : -1;
    return number < 0 ? otherwise : static_cast<T>(number);
  }

  float bumpiness() const {
    const auto value = find_value(importer_, {"bumpmap", "heightScale"});
    return value ? value->number() : kUsualBumpiness;
  }

  bool is_normal_map() const {
    return get({"textureType"}, 0, INT_MAX) == 1 || get({"bumpmap", "externalNormalMap"}, false);
  }

  Shape shape() const {
    const bool old_cube = get({"generateCubemap"}, 0, INT_MAX) != 0;
    return get({"textureShape"}, old_cube ? Shape::Cube : Shape::Flat, 8);
  }

  int largest_side() const {
    const auto platforms = find_value(importer_, {"platformSettings"});
    for (const YamlValue& platform : platforms ? platforms->items() : std::vector<YamlValue>{}) {
      const auto target = platform["buildTarget"];
      const auto side = platform["maxTextureSize"];
      if (target && side && target->text() == "DefaultTexturePlatform")
        return side->integer(1, INT_MAX);
    }
    return std::max(get({"maxTextureSize"}, limits::kMaxSide, INT_MAX), 1);
  }

  Sampler sampler() const {
    const Wrap both = get({"textureSettings", "wrapMode"}, Wrap::Repeat, 3);
    return {get({"textureSettings", "wrapU"}, both, 3), get({"textureSettings", "wrapV"}, both, 3),
            get({"textureSettings", "filterMode"}, Filter::Bilinear, 2),
            get({"mipmaps", "enableMipMap"}, true)};
  }

  bool srgb() const {
    return !is_normal_map() &&
           get({"mipmaps", "sRGBTexture"}, !get({"mipmaps", "linearTexture"}, false));
  }

  // These move texels between channels.
  void warn_of_ignored(Diagnostics& diagnostics) const {
    constexpr int kRgba = 0x03020100, kSingleChannel = 10;
    const auto ignore = [&](Keys keys, bool is_set, const char* setting) {
      if (!is_set) return;
      warn(diagnostics, find_value(importer_, keys)->where(),
           fmt::format("the import setting {} is ignored", setting), "unsupported");
    };
    ignore({"swizzle"}, get({"swizzle"}, kRgba, INT_MAX) != kRgba, "Swizzle");
    ignore({"textureType"}, get({"textureType"}, 0, INT_MAX) == kSingleChannel, "Single Channel");
    const Keys flip = {"bumpmap", "flipGreenChannel"};
    ignore(flip, is_normal_map() && get(flip, false), "Flip Green Channel");
  }

 private:
  const std::optional<YamlValue> importer_;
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

Texture at_import_size(Texture image, const Settings& settings) {
  const Rounding rounding = settings.get({"nPOTScale"}, Rounding::None, 3);
  const glm::ivec2 size(rounded(image.width, rounding), rounded(image.height, rounding));
  const int longer = std::max(size.x, size.y);
  const glm::ivec2 fitted = glm::max(size * std::min(settings.largest_side(), longer) / longer, 1);
  if (fitted == glm::ivec2(image.width, image.height)) return image;
  return resized(image, fitted.x, fitted.y);
}

Texture import_flat(Texture image, const Settings& settings) {
  image = at_import_size(std::move(image), settings);
  if (settings.is_normal_map()) {
    if (!settings.get({"bumpmap", "convertToNormalMap"}, false)) return without_alpha(image);
    return normals_from_height(image,
                               settings.get({"bumpmap", "normalMapFilter"}, SlopeFilter::Smooth),
                               settings.bumpiness());
  }
  const bool from_grey = settings.get({"grayScaleToAlpha"}, false);
  switch (settings.get({"alphaUsage"}, from_grey ? AlphaSource::Grey : AlphaSource::Input, 2)) {
    case AlphaSource::None: return without_alpha(image);
    case AlphaSource::Grey: return with_grey_as_alpha(image);
    default: return image;
  }
}

}  // namespace

MaterialTexture import_unity_texture(const std::filesystem::path& file,
                                     const SourceLocation& named_at, Diagnostics& diagnostics) {
  const std::string what = fmt::format("'{}'", file.string());
  const auto leave_out = [&](const char* cause) {
    warn(diagnostics, named_at, fmt::format("the texture {} {}, and is left out", what, cause),
         "missing-texture");
    return MaterialTexture{};
  };
  if (std::error_code error; !is_regular_file(file, error)) return leave_out("is missing");
  const Settings settings(file);
  const std::string bytes = read_bytes(file, named_at);
  // Render textures and the like are Unity's own assets, as text or binary.
  if (!settings.exist() &&
      (bytes.starts_with("%YAML") || read_importer(file, "NativeFormatImporter")))
    return leave_out("is not an image file");
  const auto image = optional_image(bytes, what, named_at, diagnostics);
  if (!image) return {};
  settings.warn_of_ignored(diagnostics);
  std::optional<Texture> texture;
  if (settings.shape() == Shape::Flat) {
    texture = import_flat(*image, settings);
  } else if (settings.shape() == Shape::Cube) {
    texture = cube_from_image(*image);
    if (!texture) return leave_out("is a cube map, but no strip, wide cross or panorama");
  } else {
    return leave_out("is imported as an array or a volume");
  }
  return {.texture = std::make_shared<Texture>(std::move(*texture)),
          .sampler = settings.sampler(),
          .srgb = settings.srgb()};
}

}  // namespace impasto
