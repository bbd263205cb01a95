// Saves the edits that have not been exported to a scene file, so that they outlive closing the
// window, or a crash.
#pragma once

#include "document.h"
#include "os_paths.h"

namespace impasto::viewer {

/// `STEM-1EXTENSION` in the folder, or else the next number that no file has.
std::string free_name(const std::filesystem::path& folder, const std::string& stem,
                      const char* extension);

class Autosave {
 public:
  Autosave(std::filesystem::path folder, const std::filesystem::path& input)
      : folder_(std::move(folder)), stem_(utf8(input.stem()) + "-edits") {}

  /// Writes the file, or removes it if nothing is left to keep. If it cannot be written, this
  /// throws an `Error` whose hint holds the file's text.
  void update(const Document& document, const Setup& setup);
  /// Says that the setup's edits are in an exported scene, and so need no keeping.
  void exported(const Setup& setup) { exported_ = setup.edits; }
  /// Absent while there is nothing to keep.
  const std::optional<std::filesystem::path>& file() const { return file_; }

 private:
  std::filesystem::path folder_;
  std::string stem_;
  std::map<MaterialKey, MaterialEdit> exported_;
  std::optional<std::filesystem::path> file_;
  /// The file as it was last written. If the user changes it, it is left alone and a new one is
  /// begun.
  FileLog written_;
  std::string text_;
};

}  // namespace impasto::viewer
