// Finds the files of a Unity project, by name and by GUID.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

namespace impasto {

/// The Assets folder of the project that holds the file; outside a project, the file's own folder.
std::filesystem::path asset_root(const std::filesystem::path& file);

/// The ShaderLab files below an Assets folder, or directly in any other, in a fixed order.
std::vector<std::filesystem::path> shaders_in(const std::filesystem::path& root);

/// The file called `name` that lies nearest to the file `user`, within `user`'s Assets folder.
/// Nothing if there is no such file, or `user` is outside a project.
std::optional<std::filesystem::path> find_in_assets(const std::string& name,
                                                    const std::filesystem::path& user);

std::filesystem::path meta_file(const std::filesystem::path& asset);

/// Finds assets by GUID, the id by which Unity's files refer to each other. Each search root is
/// scanned once.
class GuidIndex {
 public:
  /// The asset whose `.meta` file has the GUID, in the project that holds `user`: in its Assets,
  /// then its packages. Without an Assets folder, it is sought in the folders around `user`.
  std::optional<std::filesystem::path> find(const std::string& guid,
                                            const std::filesystem::path& user);

 private:
  /// For each folder scanned so far, its .meta files by GUID.
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> by_root_;
};

}  // namespace impasto
