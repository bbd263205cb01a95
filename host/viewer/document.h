// The input as it last loaded well, and the scenes and frames that a setup makes of it.
#pragma once

#include "impasto/file_log.h"
#include "impasto/plan.h"
#include "request.h"

namespace impasto::viewer {

/// One for each of the scene's materials.
std::vector<MaterialKey> keys_of(const Scene& scene);

struct EditedScene {
  Scene scene;
  Overview overview;  ///< With the input's camera, and not the setup's.
  Diagnostics warnings;
};

class Document {
 public:
  Document(std::filesystem::path input, LoadOptions options);

  /// Loads the input and compiles its shaders. If it throws `Error`, the earlier scene stays.
  void reload();
  bool loaded() const { return loaded_ != nullptr; }
  /// Whether a file has changed since the last `reload`, whether or not that failed.
  bool stale() const { return files_.stale(); }

  /// These three need a loaded scene, and throw `Error`.
  EditedScene apply_setup(const Setup& setup);
  /// `divisor` shrinks every target.
  Frame plan(Scene scene, int divisor, Diagnostics& diagnostics);
  /// The text of a scene file that, kept in `folder`, loads with the setup. It reads no file, so it
  /// works while the input has an error.
  std::string scene_file(const Setup& setup, const std::filesystem::path& folder) const;

 private:
  struct Loaded {
    Scene scene;
    Camera home;
    Diagnostics warnings;
    FramePlanner planner;
    /// Materials with the textures that edits name, so that a slider does not read them again.
    std::map<std::size_t, std::pair<MaterialEdit, Material>> textured;
  };

  Camera camera_of(const Setup& setup) const;
  /// Those that find their material and property, by the material's place in the scene.
  std::map<std::size_t, MaterialEdit> edits_of(const Setup& setup, Diagnostics& warnings) const;
  void pose(float time);
  void apply(std::size_t index, MaterialEdit edit, EditedScene& current);

  std::filesystem::path input_;
  LoadOptions options_;
  FileLog files_;
  std::unique_ptr<Loaded> loaded_;
  float own_time_ = 0;
  bool current_ = false;  ///< The loaded scene is what the files last said.
};

}  // namespace impasto::viewer
