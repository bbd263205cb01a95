// Outlines that cut the clear margin off sprites and particles. docs/trim.md has the rules.
#pragma once

#include "impasto/plan.h"
#include "impasto/report.h"

namespace impasto {

/// Which texels show nothing: clear ones; black or clear ones; ones that are both; white ones.
enum class TrimBlend : std::uint8_t { Alpha, Additive, Premultiplied, Multiply };

inline constexpr int kMostTrimVertices = 64;

struct TrimOptions {
  int vertices = 8;  ///< The most corners, from 3 to `kMostTrimVertices`.
  /// The least size on screen, in pixels, down to which a mipmapped picture must lose nothing. A
  /// scene's own frame may need less, and then gets it.
  int smallest = 64;
  Progress progress;

  // A scene's materials and particle systems say these. They are for a lone image.
  std::optional<TrimBlend> blend;  ///< `Alpha` by default, and `Additive` if no texel is clear.
  std::optional<float> cutoff;     ///< A texel with less alpha is clipped.
  glm::ivec2 tiles{1};             ///< The columns and rows of a flipbook.
};

/// What an outline is for. Each takes other steps in Unity.
enum class TrimUse : std::uint8_t { Quad, Particles, Sprite, Image };

struct TrimmedMesh {
  std::string texture;  ///< As `MaterialTexture::file`.
  std::string sprite;   ///< As `SpriteRect::name`.
  glm::ivec2 tiles{1};
  std::string file;                ///< The name of its OBJ file.
  std::vector<glm::vec2> corners;  ///< As shares of the quad, anticlockwise from any one.
  double area = 1;                 ///< As a share of the quad.
  std::set<TrimUse> uses;
  std::set<std::string> materials, objects;  ///< Those of a scene that are drawn with it.
};

struct TrimSaving {
  std::uint64_t before = 0, after = 0;  ///< The frame's `shaded`.
  std::uint64_t changed_pixels = 0;     ///< By over 2/255.
  std::vector<std::string> objects;     ///< Those that shade less, the largest saving first.
  bool complete = true;                 ///< As `Accounting::complete`.
};

struct Trimming {
  std::vector<TrimmedMesh> meshes;
  std::optional<TrimSaving> saving;  ///< For a scene.
  Diagnostics findings;              ///< What was left whole, and why.
  std::set<std::string> fitted;  ///< The objects that an outline was found for, if only the quad.
};

/// Whether the name is that of a kind of image that `trim_image` reads.
bool is_image(const std::filesystem::path& file);
/// Whether it is that of a Unity material.
bool is_material(const std::filesystem::path& file);

/// One outline, or one for each sprite of a sheet. A Unity `.meta` file beside the image gives its
/// filtering. Throws `Error`.
Trimming trim_image(const std::filesystem::path& file, const TrimOptions& options = {});

/// An outline for each sprite and particle texture, and the saving that drawing with them gives.
/// With `drawn`, the scene's own counted capture, only what that frame draws is trimmed. Throws
/// `Error`.
Trimming trim_scene(Renderer& renderer, const Scene& scene, FramePlanner& planner,
                    const TrimOptions& options = {}, const Capture* drawn = nullptr);

/// The outline for a quad that has the scene's first material, as a `.mat` file's scene has it.
Trimming trim_material(Renderer& renderer, Scene scene, const TrimOptions& options = {});

/// The OBJ files, the `.meta` files for sprites, and `steps.txt`. Throws `Error`.
std::vector<OutputFile> trim_files(const Trimming& trimming);
/// `trimmed.yaml`, to be saved in `folder` with those. The rest is as for `edited_scene_file`.
OutputFile trimmed_scene_file(const Trimming& trimming, const std::filesystem::path& input,
                              const LoadOptions& options, const Scene& scene,
                              const std::filesystem::path& folder);

std::string trim_json(const Trimming& trimming);
std::string trim_summary(const Trimming& trimming);

}  // namespace impasto
