// Finds the files of a Unity project, by name and by GUID.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "impasto/progress.h"
#include "shared_assets.h"

namespace impasto {

/// The Assets folder of the project that holds the file; outside a project, the file's own folder.
std::filesystem::path asset_root(const std::filesystem::path& file);

/// The ShaderLab files below an Assets folder, or directly in any other, in a fixed order.
std::vector<std::filesystem::path> shaders_in(const std::filesystem::path& root);

/// The files below a folder that have one of the extensions, in a fixed order. Of a project's own
/// folder, only Assets and Packages count.
std::vector<std::filesystem::path> assets_in(const std::filesystem::path& folder,
                                             std::initializer_list<const char*> extensions);

std::filesystem::path meta_file(const std::filesystem::path& asset);

/// Finds assets by GUID, the id by which Unity's files refer to each other, and by name. Each
/// folder is scanned at most once.
class AssetIndex {
 public:
  /// `shared_bytes` is the room for assets that one load leaves for the next.
  explicit AssetIndex(Progress progress, std::size_t shared_bytes = 0)
      : progress_(std::move(progress)), shared_(shared_bytes) {}

  SharedAssets& shared() { return shared_; }

  /// The asset whose `.meta` file has the GUID, in the project that holds `user`: in its Assets,
  /// then its packages. Without an Assets folder, it is sought in the folders around `user`.
  std::optional<std::filesystem::path> find(const std::string& guid,
                                            const std::filesystem::path& user);

  /// The files called `name`, in any letter case, in the Assets folder of `user`'s project. The
  /// nearest to `user` comes first. There are none if `user` is outside a project.
  std::vector<std::filesystem::path> named(const std::string& name,
                                           const std::filesystem::path& user);

  /// The assets of `user`'s project whose names end so, in any letter case.
  std::vector<std::filesystem::path> ending_in(std::string_view extension,
                                               const std::filesystem::path& user);

 private:
  /// A folder in which GUIDs are sought.
  struct Place {
    bool is_project = false;  ///< If not, only the nearest of its subfolders are searched.
    std::optional<std::unordered_map<std::string, std::filesystem::path>> metas;  ///< By GUID.
  };
  using Places = std::map<std::filesystem::path, Place>;

  void scan(Places::value_type& place);

  Progress progress_;
  SharedAssets shared_;
  Places places_;
  /// The places to search, in order, by the folder of the file that refers to the GUID.
  std::unordered_map<std::filesystem::path::string_type, std::vector<Places::value_type*>>
      searches_;
  /// For each Assets folder, its files by `fold_name`.
  std::map<std::filesystem::path, std::multimap<std::string, std::filesystem::path>> names_;
};

}  // namespace impasto
