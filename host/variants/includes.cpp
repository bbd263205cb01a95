#include "includes.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "text.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPackages = "Packages/", kUrpFolder = "built-in/universal/";

// Looks beside the including file. A name that starts with Assets/ or Packages/ is relative to the
// Unity project, so it is also tried from each folder above.
std::optional<fs::path> find_users_file(const std::string& name, const std::string& includer) {
  if (includer.starts_with(kBuiltIn)) return {};
  std::error_code error;
  const bool from_project = name.starts_with("Assets/") || name.starts_with(kPackages);
  fs::path folder = utf8_path(includer).parent_path();
  if (from_project)
    folder = fs::weakly_canonical(fs::absolute(utf8_path(includer), error), error).parent_path();
  for (;; folder = folder.parent_path()) {
    if (fs::path file = resolve_path(folder, name); fs::is_regular_file(file, error)) return file;
    if (!from_project || !folder.has_relative_path()) return {};
  }
}

// A file of a package that Unity has unpacked, in a folder named NAME@VERSION.
std::optional<fs::path> find_cached_file(const std::string& name, const std::string& includer) {
  const std::size_t slash = name.find('/', kPackages.size());
  if (includer.starts_with(kBuiltIn) || slash == std::string::npos) return {};
  const std::string package = name.substr(kPackages.size(), slash - kPackages.size());
  std::error_code error;
  for (fs::path folder = fs::weakly_canonical(fs::absolute(utf8_path(includer), error), error);
       folder.has_relative_path(); folder = folder.parent_path()) {
    for (const auto& entry : fs::directory_iterator(folder / "Library/PackageCache", error)) {
      const std::string found = utf8(entry.path().filename());
      fs::path file = resolve_path(entry.path(), name.substr(slash + 1));
      if (found.substr(0, found.find('@')) == package && fs::is_regular_file(file, error))
        return file;
    }
  }
  return {};
}

std::optional<IncludedFile> find_own_file(const std::string& name) {
  const auto text = find_embedded("data/include/" + name);
  if (!text) return {};
  return IncludedFile{std::string(kBuiltIn) + name, std::string(*text)};
}

// Impasto's files for URP, Shader Graph and their core package are in one folder, whatever folders
// Unity has them in. Many of Unity's files are parts of one here; aliases.txt lists those.
std::optional<IncludedFile> find_own_urp_file(const std::string& name) {
  constexpr std::array kOwnPackages = {
      "packages/com.unity.render-pipelines.universal/", "packages/com.unity.render-pipelines.core/",
      "packages/com.unity.render-pipelines.lightweight/", "packages/com.unity.shadergraph/"};
  if (std::ranges::none_of(kOwnPackages,
                           [&](const char* start) { return lower(name).starts_with(start); }))
    return {};
  const std::string file = name.substr(name.find_last_of("/\\") + 1);
  for (std::string_view lines = find_embedded("data/include/universal/aliases.txt").value();
       !lines.empty();) {
    const std::vector<std::string> words = split_words(take_line(lines));
    if (!words.empty() && words[0] != "#" &&
        std::ranges::any_of(
            words, [&](const std::string& word) { return same_letters(word + ".hlsl", file); }))
      return find_own_file("universal/" + words[0] + ".hlsl");
  }
  return find_own_file("universal/" + file);
}

}  // namespace

std::optional<IncludedFile> find_include(const std::string& name, const std::string& includer) {
  // These come before the project's copy of the package, since the planner sets their variables.
  if (auto own = find_own_urp_file(name)) return own;
  if (includer.starts_with(kUrpFolder)) {
    if (auto own = find_own_file("universal/" + name)) return own;
  }
  std::optional<fs::path> file = find_users_file(name, includer);
  if (!file && name.starts_with(kPackages)) file = find_cached_file(name, includer);
  if (file) return IncludedFile{utf8(*file), read_text(*file)};
  if (auto own = find_own_file(name)) return own;
  if (name.starts_with(kPackages)) {
    fail_unsupported({}, fmt::format("'{}' is in a package that the project does not hold, and is "
                                     "not among Impasto's includes for URP",
                                     name));
  }
  if ((name.starts_with("Unity") || name.starts_with("TerrainEngine") ||
       name.starts_with("TerrainSplatmap") || name.starts_with("SpeedTree")) &&
      name.ends_with(".cginc"))
    fail_unsupported({}, fmt::format("Unity's include '{}' is not supported", name));
  return {};
}

}  // namespace impasto
