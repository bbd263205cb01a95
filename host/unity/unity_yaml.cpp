#include "unity_yaml.h"

#include <fmt/core.h>

#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "unity_project.h"

namespace impasto {

YamlValue read_unity_object(const std::filesystem::path& file, const std::string& class_name,
                            const SourceLocation& named_at) {
  const std::string text = read_text(file, named_at);
  if (text.find('\0') != std::string::npos) {
    fail({utf8(file)}, "this asset is serialized as binary, and only text is read", "binary-asset",
         "in Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text, and "
         "save the project");
  }
  for (const YamlValue& document : YamlValue::parse_all(text, utf8(file), "the asset")) {
    if (const auto object = document.is_map() ? document[class_name] : std::nullopt) return *object;
  }
  fail({utf8(file), 1}, fmt::format("this file holds no Unity {}", class_name), "unity-asset");
}

std::optional<YamlValue> read_importer(const std::filesystem::path& asset, const char* importer) {
  const std::filesystem::path meta =
      resolve_path(asset.parent_path(), utf8(meta_file(asset.filename())));
  if (std::error_code error; !is_regular_file(meta, error)) return {};
  return YamlValue::parse(read_text(meta), utf8(meta), "the .meta file")[importer];
}

std::optional<YamlValue> find_value(const std::optional<YamlValue>& root,
                                    std::initializer_list<std::string_view> keys) {
  // A `YamlValue` cannot be assigned to, so each step is appended instead.
  std::vector<YamlValue> path;
  if (!root) return {};
  path.push_back(*root);
  for (const std::string_view key : keys) {
    const std::optional<YamlValue> inner = path.back()[key];
    if (!inner) return {};
    path.push_back(*inner);
  }
  return path.back();
}

}  // namespace impasto
