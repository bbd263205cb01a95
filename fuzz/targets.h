// Each target stands for one file of the small project in seeds/, and loads other bytes as it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace impasto::fuzz {

/// A copy of the seeds, in a temporary folder.
class Project {
 public:
  /// `target` is the name of a file in seeds/Assets.
  explicit Project(const std::string& target);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  ~Project();

  /// Returns the error's message, or nothing if the input loads. Whatever it throws is a fault: an
  /// exception other than `Error`, an error with no file, or a scene that is unsafe to draw.
  std::string load(std::string_view bytes) const;

 private:
  std::filesystem::path root_, replaced_, input_;
};

}  // namespace impasto::fuzz
