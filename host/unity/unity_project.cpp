#include "unity_project.h"

#include <algorithm>
#include <set>

#include "files.h"
#include "os_paths.h"
#include "text.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

// Bounds a search by folder depth and by entries visited. Outside a project, the folder searched
// may be anything, even a home folder or a whole disk.
struct Reach {
  int depth;
  std::size_t entries;
};
constexpr Reach kWholeTree{limits::kMaxNesting, SIZE_MAX}, kOneFolder{0, SIZE_MAX},
    kNearby{4, 50'000};

bool is_assets(const fs::path& folder) { return same_letters(utf8(folder.filename()), "Assets"); }

// The files under `root` with this extension, sorted. Like Unity, it skips hidden entries and those
// that end in a tilde.
std::vector<fs::path> files_in(const fs::path& root, std::string_view extension, Reach reach) {
  std::vector<fs::path> files;
  std::set<fs::path> linked;  // Targets of the links followed, so that a loop of links ends.
  std::size_t entries = 0;
  std::vector<std::pair<fs::path, int>> folders{{root, 0}};
  for (std::size_t next = 0; next < folders.size(); ++next) {
    const auto [folder, depth] = folders[next];
    std::error_code error;
    for (fs::directory_iterator entry(folder, error);
         entry != fs::directory_iterator() && ++entries < reach.entries; entry.increment(error)) {
      const std::string name = utf8(entry->path().filename());
      if (name.starts_with('.') || name.ends_with('~')) continue;
      if (!entry->is_directory(error)) {
        if (extension_of(utf8_path(name)) == extension) files.push_back(entry->path());
      } else if (depth < reach.depth && (!entry->is_symlink(error) ||
                                         linked.insert(canonical(entry->path(), error)).second)) {
        folders.emplace_back(entry->path(), depth + 1);
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

// The folders in which to seek a GUID that the file `user` refers to, in order.
std::vector<std::pair<fs::path, Reach>> places_to_search(const fs::path& user) {
  fs::path root = asset_root(user);
  if (is_assets(root)) {
    const fs::path project = root.parent_path();
    return {{root, kWholeTree},
            {project / "Packages", kWholeTree},
            {project / "Library" / "PackageCache", kWholeTree}};
  }
  // Outside a project, search the file's folder and its parent. Then keep climbing while the folder
  // has a .meta file, as every subfolder of a tree copied out of a project does.
  std::vector<std::pair<fs::path, Reach>> places{{root, kNearby}};
  for (std::error_code error; root.parent_path().has_relative_path();) {
    if (places.size() > 1 && !exists(meta_file(root), error)) break;
    root = root.parent_path();
    places.emplace_back(root, kNearby);
  }
  return places;
}

// The GUID in a .meta file, or empty. A project has thousands of these files, so they are scanned
// for the line rather than parsed as YAML.
std::string guid_in(const fs::path& meta) {
  try {
    const std::string text = read_text(meta);
    for (std::string_view rest = text; !rest.empty();) {
      const std::string line = lower(take_line(rest));
      if (!line.starts_with("guid:")) continue;
      std::string guid = line.substr(5, line.find('#') - 5);
      std::erase_if(guid, [](char c) { return !is_word(c); });
      return guid;
    }
  } catch (const Error&) {
    return {};  // If this was the file sought, its GUID is reported as missing.
  }
  return {};
}

}  // namespace

fs::path asset_root(const fs::path& file) {
  std::error_code error;
  fs::path folder = fs::weakly_canonical(fs::absolute(file, error), error).parent_path();
  // A package may have its own folder named Assets. Unlike the project's, that has a .meta file.
  for (fs::path root = folder; root.has_relative_path(); root = root.parent_path()) {
    if (is_assets(root) && !exists(meta_file(root), error)) return root;
    if (is_directory(root / "ProjectSettings", error) && is_directory(root / "Assets", error))
      return root / "Assets";
  }
  return folder;
}

std::vector<fs::path> shaders_in(const fs::path& root) {
  return files_in(root, ".shader", is_assets(root) ? kWholeTree : kOneFolder);
}

std::optional<fs::path> find_in_assets(const std::string& name, const fs::path& user) {
  const fs::path root = asset_root(user);
  if (!is_assets(root)) return {};
  std::error_code error;
  const fs::path own = fs::weakly_canonical(fs::absolute(user, error), error);
  const auto shared_folders = [&](const fs::path& file) {
    return std::distance(own.begin(),
                         std::mismatch(own.begin(), own.end(), file.begin(), file.end()).first);
  };
  const std::string wanted = fold_name(name);
  std::optional<fs::path> nearest;
  for (const fs::path& file : files_in(root, extension_of(utf8_path(name)), kWholeTree)) {
    if (fold_name(utf8(file.filename())) != wanted) continue;
    if (!nearest || shared_folders(file) > shared_folders(*nearest)) nearest = file;
  }
  return nearest;
}

fs::path meta_file(const fs::path& asset) { return fs::path(asset) += ".meta"; }

std::optional<fs::path> GuidIndex::find(const std::string& guid, const fs::path& user) {
  for (const auto& [root, reach] : places_to_search(user)) {
    const auto [index, is_new] = by_root_.try_emplace(root);
    for (const fs::path& meta : is_new ? files_in(root, ".meta", reach) : std::vector<fs::path>{})
      index->second.emplace(guid_in(meta), meta);
    const auto found = index->second.find(lower(guid));
    if (guid.empty() || found == index->second.end()) continue;
    return resolve_path(found->second.parent_path(), utf8(found->second.stem()));
  }
  return {};
}

}  // namespace impasto
