#include "includes.h"

#include <fmt/core.h>

#include "fail.h"
#include "files.h"
#include "os_paths.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

// Looks beside the including file. A name that starts with Assets/ or Packages/ is relative to the
// Unity project, so it is also tried from each folder above.
std::optional<fs::path> find_users_file(const std::string& name, const std::string& includer) {
  if (includer.starts_with(kBuiltIn)) return {};
  std::error_code error;
  const bool from_project = name.starts_with("Assets/") || name.starts_with("Packages/");
  fs::path folder = utf8_path(includer).parent_path();
  if (from_project)
    folder = fs::weakly_canonical(fs::absolute(utf8_path(includer), error), error).parent_path();
  for (;; folder = folder.parent_path()) {
    if (fs::path file = resolve_path(folder, name); fs::is_regular_file(file, error)) return file;
    if (!from_project || !folder.has_relative_path()) return {};
  }
}

}  // namespace

std::optional<IncludedFile> find_include(const std::string& name, const std::string& includer) {
  if (const std::optional<fs::path> file = find_users_file(name, includer))
    return IncludedFile{utf8(*file), read_text(*file)};
  if (const auto text = find_embedded("data/include/" + name))
    return IncludedFile{std::string(kBuiltIn) + name, std::string(*text)};
  if (name.starts_with("Packages/")) {
    fail_unsupported({}, fmt::format("'{}' belongs to a package such as URP or HDRP; only the "
                                     "built-in pipeline is supported",
                                     name));
  }
  if ((name.starts_with("Unity") || name.starts_with("TerrainEngine") ||
       name.starts_with("TerrainSplatmap") || name.starts_with("SpeedTree")) &&
      name.ends_with(".cginc"))
    fail_unsupported({}, fmt::format("Unity's include '{}' is not supported", name));
  return {};
}

}  // namespace impasto
