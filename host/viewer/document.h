// Holds the input as it last loaded without error, and applies a `Setup` to it to make scenes and
// frames.
#pragma once

#include "impasto/file_log.h"
#include "impasto/plan.h"
#include "request.h"

namespace impasto::viewer {

/// A key for each of the scene's materials, in their order.
std::vector<MaterialKey> keys_of(const Scene& scene);

/// The loaded scene with a setup's camera, time and edits applied.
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

  /// This and the next two need a loaded scene, and throw `Error`.
  EditedScene apply_setup(const Setup& setup);
  /// Plans the scene with the sides of every target divided by `divisor`, which is above 1 for a
  /// draft.
  Frame plan(Scene scene, int divisor, Diagnostics& diagnostics);
  /// The text of a scene file that, kept in `folder`, loads with the setup. It reads no file, so it
  /// works while the input has an error.
  std::string scene_file(const Setup& setup, const std::filesystem::path& folder) const;

 private:
  struct Loaded {
    Scene scene;
    Camera home;  ///< The input's own camera, placed if it is automatic.
    Diagnostics warnings;
    FramePlanner planner;
    /// By material: its texture edits, and the result of applying them. This saves reading the
    /// images again each time that a slider moves.
    std::map<std::size_t, std::pair<MaterialEdit, Material>> textured;
  };

  Camera camera_of(const Setup& setup) const;
  /// The setup's edits, by index in `Scene::materials`. An edit whose material or property has gone
  /// since a reload is dropped, with a warning.
  std::map<std::size_t, MaterialEdit> edits_of(const Setup& setup, Diagnostics& warnings) const;
  void pose(float time);
  void apply(std::size_t index, MaterialEdit edit, EditedScene& current);

  std::filesystem::path input_;
  LoadOptions options_;
  FileLog files_;
  std::unique_ptr<Loaded> loaded_;
  float own_time_ = 0;    ///< The input's own time, in seconds.
  bool current_ = false;  ///< The loaded scene is what the files last said.
};

}  // namespace impasto::viewer
