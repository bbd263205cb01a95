// A YAML node that knows its name and source location. Its typed readers throw an `Error` that says
// where the value is and what was expected.
#pragma once

#include <yaml-cpp/yaml.h>

#include <filesystem>
#include <glm/glm.hpp>
#include <optional>

#include "impasto/error.h"
#include "text.h"

namespace impasto {

class YamlValue {
 public:
  /// Parses text that holds at most one document. `name` is what messages call the document.
  static YamlValue parse(const std::string& text, const std::string& file, const std::string& name);
  /// For a file of several documents.
  static std::vector<YamlValue> parse_all(const std::string& text, const std::string& file,
                                          const std::string& name);

  YamlValue(const YamlValue&) = default;
  YamlValue& operator=(const YamlValue&) = delete;  // Assigning a YAML::Node edits its document.

  const SourceLocation& where() const { return where_; }
  const std::string& name() const { return name_; }
  bool is_map() const { return node_.IsMap(); }
  bool is_empty() const { return node_.IsNull(); }
  bool is_list() const { return node_.IsSequence(); }
  bool is_number() const { return node_.IsScalar() && parse_number(node_.Scalar()); }

  /// A map's entries, each named by its key, with those that `<<` merges in. An empty value is an
  /// empty map, or an empty list.
  std::vector<YamlValue> entries() const;
  /// A map's entries as written: a key may come more than once, and `<<` is not expanded.
  std::vector<YamlValue> repeated_entries() const;
  std::size_t size() const { return node_.size(); }
  std::vector<YamlValue> items() const;
  /// Fails if the map has a key that is not in `keys`, and suggests the nearest. Here and below,
  /// keys match in any letter case.
  void allow_keys(Names keys) const;
  void allow_keys(std::initializer_list<std::string_view> keys) const { allow_keys(Names(keys)); }
  std::optional<YamlValue> operator[](std::string_view key) const;
  /// Fails if the key is absent.
  YamlValue at(std::string_view key) const;

  std::string text() const;
  /// A file's path, relative to `folder`.
  std::filesystem::path path(const std::filesystem::path& folder) const;
  bool boolean() const;
  float number() const;
  float number(float low, float high) const;
  float positive() const;
  int integer(int low, int high) const;
  glm::vec2 vec2() const { return vector(2, 2); }
  glm::vec3 vec3() const { return vector(3, 3); }
  /// Three numbers, or four; alpha is 1 by default.
  glm::vec4 color() const { return vector(3, 4); }
  /// A list of `least` to `most` numbers. Missing components come from (0, 0, 0, 1).
  glm::vec4 vector(int least, int most) const;

  /// The enum value that the text names. `names` must be in the enum's order.
  template <typename Enum>
  Enum choice(std::initializer_list<std::string_view> names) const {
    return static_cast<Enum>(place_among(names));
  }

  /// Throws the error "'NAME' must be EXPECTED" at this value's location.
  [[noreturn]] void fail_expecting(const std::string& expected, std::string hint = {}) const;

 private:
  YamlValue(const YAML::Node& node, SourceLocation where, std::string name)
      : node_(node), where_(std::move(where)), name_(std::move(name)) {}
  void expect_map() const;
  std::vector<YamlValue> merged_maps() const;
  SourceLocation place_of(const YAML::Node& node) const;
  std::size_t place_among(Names names) const;

  YAML::Node node_;
  SourceLocation where_;
  std::string name_;
};

}  // namespace impasto
