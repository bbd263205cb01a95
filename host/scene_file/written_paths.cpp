#include "written_paths.h"

#include <yaml-cpp/yaml.h>

#include "fail.h"
#include "os_paths.h"

namespace impasto {

bool can_hold(const std::string& text) {
  return YAML::Load(YAML::Dump(YAML::Node(text))).Scalar() == text;
}

std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::path whole =
      weakly_canonical(absolute(file, error).parent_path(), error) / file.filename();
  const std::filesystem::path relative =
      whole.lexically_relative(weakly_canonical(absolute(folder / ".", error), error));
  std::string text = generic_utf8(relative.empty() ? whole : relative);
  if (error || !can_hold(text))
    fail({utf8(file)}, "a scene file cannot name this file", "file",
         "give it and its folders names in UTF-8");
  return text;
}

}  // namespace impasto
