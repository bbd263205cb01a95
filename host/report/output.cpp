#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <random>

#include "fail.h"
#include "impasto/report.h"

namespace impasto {

// Every file is written under another name first, so that a full disk leaves the earlier set whole.
void write_files(const std::filesystem::path& folder, std::span<const OutputFile> files) {
  const std::string suffix = fmt::format(".{:08x}.part", std::random_device{}());
  std::error_code error;
  std::filesystem::path culprit = folder;
  create_directories(folder, error);
  for (std::size_t i = 0; i < files.size() && !error; ++i) {
    culprit = folder / files[i].name;
    std::ofstream stream(folder / (files[i].name + suffix), std::ios::binary);
    stream.write(files[i].bytes.data(), static_cast<std::streamsize>(files[i].bytes.size()));
    stream.close();
    if (!stream) error.assign(errno, std::generic_category());
  }
  for (const OutputFile& file : files) {
    const std::filesystem::path partial = folder / (file.name + suffix);
    if (!error) rename(partial, culprit = folder / file.name, error);
    if (std::error_code ignored; error) remove(partial, ignored);
  }
  if (error) fail({culprit.string()}, "cannot write here: " + error.message(), "file");
}

}  // namespace impasto
