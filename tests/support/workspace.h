// A temporary folder to write inputs into, and shorthands for drawing them.
#pragma once

#include <filesystem>
#include <string>

#include "checks.h"
#include "impasto/scene.h"

namespace impasto::test {

inline const std::filesystem::path kSource = IMPASTO_SOURCE_DIR;
// Public models and shaders, which are not part of the project. Tests that need them skip without.
inline const std::filesystem::path kShared = kSource.parent_path() / "shared";

struct Drawn {
  Frame frame;
  Capture capture;
  Diagnostics diagnostics;

  std::array<int, 4> at(int x, int y) const { return rgba(capture, x, y); }
  std::uint32_t count(Counter counter, int x, int y) const {
    return capture.counts[counter].at(capture.index(x, y));
  }
  // The objects' names in the order of their draws to the camera, with spaces between.
  std::string order() const;
};

Frame plan_file(const std::filesystem::path& file, const LoadOptions& options,
                Diagnostics& diagnostics);
Drawn draw_file(const std::filesystem::path& file, const LoadOptions& options = {});

// Holds a plain compute render against a native one, with the default tolerance of `compare`.
testing::AssertionResult passes_compare(const Frame& frame, MergePath merge = MergePath::Auto);

class Workspace {
 public:
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;
  // Texels are RGBA, from the top left.
  void write_image(const std::string& name, int width,
                   const std::vector<std::array<std::uint8_t, 4>>& texels) const;
  Frame plan(const std::string& scene) const;
  Drawn draw(const std::string& scene, const LoadOptions& options = {}) const {
    return draw_file(write("scene.yaml", scene), options);
  }

 private:
  std::filesystem::path path_;
};

// Points IMPASTO_CACHE at a folder while it lives.
class OwnCache {
 public:
  explicit OwnCache(const std::filesystem::path& folder);
  ~OwnCache();
  OwnCache(const OwnCache&) = delete;
  OwnCache& operator=(const OwnCache&) = delete;

 private:
  std::filesystem::path usual_;
};

// The opening of a scene of 32x32 pixels that shows x and y from −0.5 to 0.5, so a quad fills it.
inline const std::string kSmallScene =
    "size: [32, 32]\ncamera: {position: [0, 0, -5], orthographic_size: 0.5, near: 1, far: 11}\n";

// A shader of one pass. `code` starts on line 7, and defines `float4 frag(v2f_img i) : SV_Target`.
std::string image_shader(const std::string& code, const std::string& state = "",
                         const std::string& properties = "");

}  // namespace impasto::test
