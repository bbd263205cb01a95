// Texture files, written byte by byte where no encoder is at hand.
#include <stb/stb_image_write.h>

#include <cstring>

#include "loading.h"

namespace impasto::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string big_endian(std::uint32_t value, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(value >> 8 * size);
  return bytes;
}

std::string png_chunk(const std::string& type, const std::string& data) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : type + data) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
  }
  return big_endian(data.size(), 4) + type + data + big_endian(~crc, 4);
}

// One row, stored without compression.
std::string png(int width, char depth, char color_type, std::string row,
                const std::string& chunks = "") {
  row.insert(0, 1, '\0');
  std::uint32_t a = 1;
  std::uint32_t b = 0;
  for (const unsigned char byte : row) b += a += byte;
  const auto size = static_cast<char>(row.size());
  return "\x89PNG\r\n\x1A\n" +
         png_chunk("IHDR",
                   big_endian(width, 4) + big_endian(1, 4) + depth + color_type + "\0\0\0"s) +
         chunks +
         png_chunk("IDAT", "\x78\x01\x01"s + size + '\0' + static_cast<char>(~size) + '\xFF' + row +
                               big_endian(b << 16 | a, 4)) +
         png_chunk("IEND", "");
}

// One texel, with no layers.
std::string psd(const std::string& channels, int mode = 3, int bits = 8,
                const std::string& resources = "", int packing = 0) {
  return "8BPS\0\1\0\0\0\0\0\0"s + big_endian(channels.size() * 8 / bits, 2) + big_endian(1, 4) +
         big_endian(1, 4) + big_endian(bits, 2) + big_endian(mode, 2) + big_endian(0, 4) +
         big_endian(resources.size(), 4) + resources + big_endian(0, 4) + big_endian(packing, 2) +
         channels;
}

// The resource that says whether a PSD's merged picture is real.
std::string psd_version(char merged) { return "8BIM\4\x21\0\0\0\0\0\6\0\0\0\1"s + merged + '\0'; }

class Images : public testing::Test {
 protected:
  std::filesystem::path scene_with(const std::string& bytes) const {
    space.write("image", bytes);  // The format is known by the content alone.
    return space.write("s.yaml", "materials:\n  m: {properties: {_MainTex: image}}");
  }
  Texture decode(const std::string& bytes) const {
    return *load(scene_with(bytes)).materials.at(0).textures.at("_MainTex").texture;
  }

  // 17x19, red above and blue below, by each of stb's encoders.
  std::map<std::string, std::string> encoded() const {
    std::vector<std::uint8_t> bytes;
    for (int i = 0; i < kWidth * kHeight; ++i) {
      const std::uint8_t red = i < kWidth * 8 ? 255 : 0;
      bytes.insert(bytes.end(), {red, 0, static_cast<std::uint8_t>(255 - red)});
    }
    const std::vector<float> floats(bytes.begin(), bytes.end());
    const auto append = [](void* file, void* data, int size) {
      static_cast<std::string*>(file)->append(static_cast<const char*>(data), size);
    };
    std::map<std::string, std::string> files;
    stbi_write_png_to_func(append, &files["PNG"], kWidth, kHeight, 3, bytes.data(), 0);
    stbi_write_jpg_to_func(append, &files["JPEG"], kWidth, kHeight, 3, bytes.data(), 100);
    stbi_write_tga_to_func(append, &files["TGA"], kWidth, kHeight, 3, bytes.data());
    stbi_write_bmp_to_func(append, &files["BMP"], kWidth, kHeight, 3, bytes.data());
    stbi_write_hdr_to_func(append, &files["HDR"], kWidth, kHeight, 3, floats.data());
    return files;
  }

  static constexpr int kWidth = 17, kHeight = 19;
  Workspace space;
};

TEST_F(Images, EveryKindOfPng) {
  const std::string palette = png_chunk("PLTE", "\1\2\3\4\5\6") + png_chunk("tRNS", "\x80");
  EXPECT_THAT(decode(png(2, 1, 3, "\x80", palette)).bytes, ElementsAre(4, 5, 6, 255, 1, 2, 3, 128));
  EXPECT_THAT(decode(png(1, 4, 0, "\x30")).bytes, ElementsAre(51, 51, 51, 255));
  EXPECT_THAT(decode(png(1, 8, 4, "\7\x40")).bytes, ElementsAre(7, 7, 7, 64));
  EXPECT_THAT(decode(png(1, 16, 0, "\x20\x21")).bytes, ElementsAre(32, 32, 32, 255));
  EXPECT_THAT(decode(png(1, 16, 6, "\1\2\3\4\5\6\7\x08")).bytes, ElementsAre(1, 3, 5, 7));
}

TEST_F(Images, APsdsPaintedAlphaLeavesItsColoursAlone) {
  EXPECT_THAT(decode(psd("\x10\x20\x30")).bytes, ElementsAre(16, 32, 48, 255));
  EXPECT_THAT(decode(psd("\x10\x20\x30\x40")).bytes, ElementsAre(16, 32, 48, 64));
  EXPECT_THAT(decode(psd("\1\2\3\4\5\6", 3, 16, psd_version(1))).bytes, ElementsAre(1, 3, 5, 255));
}

TEST_F(Images, EveryFormatStandsUprightAtAnOddSize) {
  for (const auto& [format, file] : encoded()) {
    const Texture image = decode(file);
    ASSERT_EQ(std::pair(image.width, image.height), std::pair(kWidth, kHeight)) << format;
    ASSERT_EQ(image.format, format == "HDR" ? TexelFormat::Rgba32F : TexelFormat::Rgba8);
    const auto texel = [&](std::size_t i) {
      const std::uint8_t* bytes = &image.bytes.at(i * texel_bytes(image.format));
      std::array<float, 3> color{1.0F * bytes[0], 1.0F * bytes[1], 1.0F * bytes[2]};
      if (image.format == TexelFormat::Rgba32F) std::memcpy(color.data(), bytes, sizeof color);
      return glm::vec3(color[0], color[1], color[2]);
    };
    const float loss = format == "JPEG" ? 3 : 0;
    EXPECT_LE(glm::distance(texel(0), glm::vec3(0, 0, 255)), loss) << format;
    EXPECT_LE(glm::distance(texel(kWidth * kHeight - 1), glm::vec3(255, 0, 0)), loss) << format;
  }
}

TEST_F(Images, ATruncatedFileIsNeverHalfAPicture) {
  std::map<std::string, std::string> files = encoded();
  files["PSD"] = psd("\x10\x20\x30");
  for (const auto& [format, file] : files) {
    // A PNG's last chunk, a JPEG's last marker and a BMP's last padding hold no picture.
    const std::size_t spare = format == "PNG" ? 12 : format == "JPEG" || format == "BMP" ? 2 : 0;
    for (std::size_t size = 0; size + spare < file.size(); size += 1 + file.size() / 40) {
      EXPECT_THAT(refusal_of(scene_with(file.substr(0, size))),
                  testing::ContainsRegex("s.yaml:2:.*cannot decode.*image"))
          << format << " cut to " << size;
    }
  }
}

// One column of two texels, with alpha that is not premultiplied. The top row comes first.
TEST_F(Images, TiffKeepsItsColoursUnderLowAlpha) {
  std::string file = "II*\0\x10\0\0\0"s + "\xC8\x64\x32\x01\1\2\3\xFF" + "\x09\0"s;
  // Width, height, bits, compression, RGB, the strip's offset, samples, its bytes, and the kind of
  // alpha.
  for (const auto& [tag, value] : {std::pair<std::uint16_t, std::uint16_t>{256, 1},
                                   {257, 2},
                                   {258, 8},
                                   {259, 1},
                                   {262, 2},
                                   {273, 8},
                                   {277, 4},
                                   {279, 8},
                                   {338, 2}})
    file += bytes_of(std::vector<std::uint16_t>{tag, 3, 1, 0, value, 0});
  const Scene scene = load(scene_with(file + std::string(4, '\0')));
  EXPECT_THAT(scene.materials.at(0).textures.at("_MainTex").texture->bytes,
              testing::ElementsAre(1, 2, 3, 255, 200, 100, 50, 1));
}

TEST_F(Images, OpenExrKeepsValuesAboveOne) {
  const auto words = [](const std::vector<std::uint32_t>& values) { return bytes_of(values); };
  const auto floats = [](const std::vector<float>& values) { return bytes_of(values); };
  const auto attribute = [&](const std::string& name, const std::string& type,
                             const std::string& value) {
    return name + '\0' + type + '\0' + words({static_cast<std::uint32_t>(value.size())}) + value;
  };
  std::string channels;
  for (const char name : {'B', 'G', 'R'})
    channels += name + "\0"s + words({2, 0, 1, 1});  // Floats.
  const std::string header = "v/1\x01\2\0\0\0"s + attribute("channels", "chlist", channels + '\0') +
                             attribute("compression", "compression", "\0"s) +
                             attribute("dataWindow", "box2i", words({0, 0, 0, 1})) +
                             attribute("displayWindow", "box2i", words({0, 0, 0, 1})) +
                             attribute("lineOrder", "lineOrder", "\0"s) +
                             attribute("pixelAspectRatio", "float", floats({1})) +
                             attribute("screenWindowCenter", "v2f", floats({0, 0})) +
                             attribute("screenWindowWidth", "float", floats({1})) + '\0';
  const auto first = static_cast<std::uint32_t>(header.size() + 16);
  const Scene scene = load(scene_with(header + words({first, 0, first + 20, 0}) + words({0, 12}) +
                                      floats({3, 2, 1}) + words({1, 12}) + floats({60, 50, 40})));
  const std::vector<std::uint8_t>& texels =
      scene.materials.at(0).textures.at("_MainTex").texture->bytes;
  EXPECT_EQ(std::string(texels.begin(), texels.end()), floats({40, 50, 60, 1, 1, 2, 3, 1}));
}

TEST_F(Images, OtherFilesAreNamed) {
  const std::pair<std::string, const char*> cases[] = {
      {"II*\0 and so on"s, "its TIFF header is damaged"},
      {"v/1\x01 and so on", "its OpenEXR header is damaged"},
      {"DDS and so on", "is DDS, which is not read"},
      {psd("\1\2\3\4", 4), "not 8- or 16-bit RGB"},
      {psd("\1\2\3\4\5\6", 3, 16, "", 1), "a packed 16-bit PSD"},
      {psd("\1\2\3", 3, 8, psd_version(0)), "without Maximize Compatibility"},
      {"BM" + std::string(12, '\0') + '\x28' + std::string(15, '\0') + '\1', "is a run-length BMP"},
      {"<html>Not found</html>", "it is no image"},
      {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
      {png(100000, 8, 0, ""), "is 100000x1, over the limit of 16384"}};
  for (const auto& [bytes, message] : cases)
    EXPECT_THAT(refusal_of(scene_with(bytes)), HasSubstr(message));
}

}  // namespace
}  // namespace impasto::test
