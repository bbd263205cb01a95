#include "autosave.h"

#include <fmt/core.h>

#include "impasto/report.h"
#include "os_paths.h"

namespace impasto::viewer {

std::string free_name(const std::filesystem::path& folder, const std::string& stem,
                      const char* extension) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{}-{}{}", stem, number, extension);
    if (std::error_code error; !exists(symlink_status(folder / utf8_path(name), error)))
      return name;
  }
}

void Autosave::update(const Document& document, const Setup& setup) {
  if (written_.stale()) file_.reset();
  if (setup.edits.empty() || setup.edits == exported_) {
    if (std::error_code ignored; file_) remove(*file_, ignored);
    file_.reset();
    return;
  }
  const OutputFile scene{file_ ? utf8(file_->filename()) : free_name(folder_, stem_, ".yaml"),
                         document.scene_file(setup, folder_)};
  if (file_ && scene.bytes == text_) return;
  try {
    write_files(folder_, {&scene, 1});
  } catch (const Error& error) {
    Diagnostic cause = error.diagnostic();
    cause.message = "the edits are not kept: " + cause.message;
    cause.hint = "to keep them, save this as a scene file in the working folder:\n" +
                 document.scene_file(setup, ".");
    throw Error(error.kind(), cause);
  }
  file_ = folder_ / utf8_path(scene.name);
  text_ = scene.bytes;
  written_ = {};
  written_.add(*file_);
}

}  // namespace impasto::viewer
