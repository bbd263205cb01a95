#include "unity_project.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "file_log.h"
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

// The files under `root` with this extension, or with any if it is empty. Like Unity, it skips
// hidden entries and those that end in a tilde.
std::vector<fs::path> files_in(const fs::path& root, std::string_view extension, Reach reach) {
  std::vector<fs::path> files;
  std::error_code ignored;
  std::set<fs::path> linked{
      canonical(root, ignored)};  // Targets of the links followed, so that a loop of links ends.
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
        if (lower(name).ends_with(extension)) files.push_back(entry->path());
      } else if (depth < reach.depth && (!entry->is_symlink(error) ||
                                         linked.insert(canonical(entry->path(), error)).second)) {
        folders.emplace_back(entry->path(), depth + 1);
      }
    }
  }
  std::ranges::sort(files, {}, &fs::path::native);
  return files;
}

// The folders in which to seek a GUID that the file `user` refers to, in order, and whether each is
// part of a project.
std::vector<std::pair<fs::path, bool>> places_to_search(const fs::path& user) {
  fs::path root = asset_root(user);
  if (is_assets(root)) {
    const fs::path project = root.parent_path();
    return {
        {root, true}, {project / "Packages", true}, {project / "Library" / "PackageCache", true}};
  }
  // Outside a project, search the file's folder and its parent. Then keep climbing while the folder
  // has a .meta file, as every subfolder of a tree copied out of a project does.
  std::vector<std::pair<fs::path, bool>> places{{root, false}};
  for (std::error_code error; root.parent_path().has_relative_path();) {
    if (places.size() > 1 && !exists(meta_file(root), error)) break;
    root = root.parent_path();
    places.emplace_back(root, false);
  }
  return places;
}

// The GUID in a .meta file, or empty. A project has thousands of these files, so only the opening
// of each is read, and scanned for the line rather than parsed as YAML.
std::string guid_in(const fs::path& meta) {
  std::string opening(1024, '\0');
  std::ifstream stream(meta, std::ios::binary);
  opening.resize(stream.read(opening.data(), std::ssize(opening)).gcount());
  try {
    const std::string text = decode_text(std::move(opening), {});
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
    if (root.filename() == "Packages" && !exists(meta_file(root), error) &&
        (is_directory(root.parent_path() / "Assets", error) ||
         exists(root / "manifest.json", error)))
      return root.parent_path() / "Assets";
  }
  return folder;
}

std::vector<fs::path> shaders_in(const fs::path& root) {
  return files_in(root, ".shader", is_assets(root) ? kWholeTree : kOneFolder);
}

std::vector<fs::path> assets_in(const fs::path& folder,
                                std::initializer_list<const char*> extensions) {
  std::error_code error;
  const bool is_project =
      is_directory(folder / "Assets", error) &&
      (is_directory(folder / "ProjectSettings", error) || is_directory(folder / "Library", error));
  std::vector<fs::path> found;
  for (const fs::path& root :
       is_project ? std::vector{folder / "Assets", folder / "Packages"} : std::vector{folder}) {
    for (const char* extension : extensions)
      std::ranges::move(files_in(root, extension, kWholeTree), std::back_inserter(found));
  }
  return found;
}

fs::path meta_file(const fs::path& asset) { return fs::path(asset) += ".meta"; }

void AssetIndex::scan(Places::value_type& place) {
  constexpr std::size_t kFilesPerReport = 1000;
  auto& by_guid = place.second.metas.emplace();
  std::vector<fs::path> metas =
      files_in(place.first, ".meta", place.second.is_project ? kWholeTree : kNearby);
  for (std::size_t i = 0; i < metas.size(); ++i) {
    if (progress_ && (i + 1) % kFilesPerReport == 0) progress_("finding assets", i, metas.size());
    std::string guid = guid_in(metas[i]);
    by_guid.try_emplace(std::move(guid), std::move(metas[i]));
  }
}

std::optional<fs::path> AssetIndex::find(const std::string& guid, const fs::path& user) {
  const auto [search, is_new] = searches_.try_emplace(user.parent_path().native());
  if (is_new) {
    for (const auto& [folder, is_project] : places_to_search(user))
      search->second.push_back(&*places_.try_emplace(folder, Place{is_project}).first);
  }
  for (Places::value_type* place : search->second) {
    if (!place->second.metas) scan(*place);
    const auto found = place->second.metas->find(lower(guid));
    if (guid.empty() || found == place->second.metas->end()) continue;
    log_file(found->second);
    return resolve_path(found->second.parent_path(), utf8(found->second.stem()));
  }
  return {};
}

std::vector<fs::path> AssetIndex::ending_in(std::string_view extension, const fs::path& user) {
  const auto [folder, is_project] = places_to_search(user).front();
  Places::value_type& place = *places_.try_emplace(folder, Place{is_project}).first;
  if (!place.second.metas) scan(place);
  std::vector<fs::path> found;
  for (const auto& [guid, meta] : *place.second.metas) {
    if (lower(utf8(meta.stem())).ends_with(extension))
      found.push_back(meta.parent_path() / meta.stem());
  }
  std::ranges::sort(found);
  return found;
}

std::vector<fs::path> AssetIndex::named(const std::string& name, const fs::path& user) {
  const fs::path root = asset_root(user);
  if (!is_assets(root)) return {};
  const auto [index, is_new] = names_.try_emplace(root);
  for (const fs::path& file : is_new ? files_in(root, "", kWholeTree) : std::vector<fs::path>{})
    index->second.emplace(fold_name(utf8(file.filename())), file);
  std::vector<fs::path> found;
  for (auto [entry, end] = index->second.equal_range(fold_name(name)); entry != end; ++entry)
    found.push_back(entry->second);
  std::error_code error;
  const fs::path own = fs::weakly_canonical(fs::absolute(user, error), error);
  std::ranges::stable_sort(found, std::greater{}, [&](const fs::path& file) {  // Shared folders.
    return std::distance(own.begin(),
                         std::mismatch(own.begin(), own.end(), file.begin(), file.end()).first);
  });
  return found;
}

}  // namespace impasto
