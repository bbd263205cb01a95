#include "includes.h"

#include <fmt/core.h>

#include <deque>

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

std::optional<IncludedFile> find_include(const std::string& name, const std::string& includer,
                                         Dialect dialect) {
  if (const std::optional<fs::path> file = find_users_file(name, includer)) {
    const std::string text = prepare_code(read_text(*file), {utf8(*file), 1}).text;
    dialect.assigned.merge(assigned_names(text));
    return IncludedFile{utf8(*file), adapt_code(text, dialect)};
  }
  if (const auto text = find_embedded("data/include/" + name)) {
    const std::string label = std::string(kBuiltIn) + name;
    return IncludedFile{label, prepare_code(*text, {label, 1}).text};
  }
  if (name.starts_with("Packages/")) {
    fail_unsupported({}, fmt::format("'{}' belongs to a package such as URP or HDRP; only the "
                                     "built-in pipeline is supported",
                                     name));
  }
  if (name.starts_with("Unity") && name.ends_with(".cginc"))
    fail_unsupported({}, fmt::format("Unity's include '{}' is not supported", name));
  return {};
}

IncludedPragmas pragmas_in(const std::vector<Include>& includes, const std::string& includer) {
  IncludedPragmas found;
  std::deque<std::pair<Include, std::string>> waiting;  // Each with the file that names it.
  for (const Include& include : includes) waiting.emplace_back(include, includer);
  std::set<std::pair<fs::path, bool>> seen;
  for (; !waiting.empty(); waiting.pop_front()) {
    const auto& [include, from] = waiting.front();
    const std::optional<fs::path> file = find_users_file(include.name, from);
    std::error_code error;
    if (!file || !seen.emplace(weakly_canonical(*file, error), include.with_pragmas).second)
      continue;
    PreparedCode code = prepare_code(read_text(*file), {utf8(*file), 1});
    for (Pragma& pragma : code.pragmas) {
      if (pragma.guard.empty()) pragma.guard = include.guard;
      (include.with_pragmas ? found.read : found.ignored).push_back(std::move(pragma));
    }
    for (Include& inner : code.includes) {
      inner.with_pragmas &= include.with_pragmas;
      if (inner.guard.empty()) inner.guard = include.guard;
      waiting.emplace_back(std::move(inner), utf8(*file));
    }
  }
  return found;
}

}  // namespace impasto
