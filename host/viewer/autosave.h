// Keeps the edits that have not been exported in a scene file, so that nothing which ends the
// viewer loses them.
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

  /// Writes the file, or removes it if nothing is left to keep. If it cannot be written, the
  /// `Error` holds its text.
  void update(const Document& document, const Setup& setup);
  /// These edits are in an exported scene now.
  void exported(const Setup& setup) { exported_ = setup.edits; }
  /// Absent while there is nothing to keep.
  const std::optional<std::filesystem::path>& file() const { return file_; }

 private:
  std::filesystem::path folder_;
  std::string stem_;
  std::map<MaterialKey, MaterialEdit> exported_;
  std::optional<std::filesystem::path> file_;
  FileLog written_;  ///< The file as this left it. Once the user has changed it, it is theirs.
  std::string text_;
};

}  // namespace impasto::viewer
