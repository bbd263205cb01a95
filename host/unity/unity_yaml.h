// Reads Unity's assets and .meta files, which are YAML.
#pragma once

#include "yaml_value.h"

namespace impasto {

/// The asset's object of that class, such as Material. Fails if it has none, or is binary.
YamlValue read_unity_object(const std::filesystem::path& file, const std::string& class_name,
                            const SourceLocation& named_at);

/// The settings of an importer, such as TextureImporter, from the asset's .meta file if it has
/// them.
std::optional<YamlValue> read_importer(const std::filesystem::path& asset, const char* importer);

/// The value at a path of nested keys; nothing if `root` or any key is absent.
std::optional<YamlValue> find_value(const std::optional<YamlValue>& root,
                                    std::initializer_list<std::string_view> keys);

}  // namespace impasto
