#include "yaml_value.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "fail.h"
#include "files.h"
#include "yaml_documents.h"

namespace impasto {

std::vector<YamlValue> YamlValue::parse_all(const std::string& text, const std::string& file,
                                            const std::string& name) {
  std::vector<YamlValue> values;
  for (const YAML::Node& document : yaml_documents(text, file, name)) {
    if (!document.IsNull())
      values.push_back({document, {file, file.empty() ? 0 : document.Mark().line + 1}, name});
  }
  return values;
}

YamlValue YamlValue::parse(const std::string& text, const std::string& file,
                           const std::string& name) {
  const std::vector<YamlValue> documents = parse_all(text, file, name);
  if (documents.size() > 1) fail(documents[1].where_, "a second YAML document starts here", "yaml");
  if (documents.empty()) return {YAML::Node(), {file, file.empty() ? 0 : 1}, name};
  return documents[0];
}

SourceLocation YamlValue::place_of(const YAML::Node& node) const {
  if (where_.file.empty() || node.Mark().is_null()) return where_;
  return {where_.file, node.Mark().line + 1, node.Mark().column + 1};
}

void YamlValue::fail_expecting(const std::string& expected, std::string hint) const {
  const std::string found =
      node_.IsScalar() ? fmt::format(", not '{}'", node_.Scalar().substr(0, 60)) : "";
  fail(where_, fmt::format("'{}' must be {}{}", name_, expected, found), "value", std::move(hint));
}

void YamlValue::expect_map() const {
  if (!is_map() && !is_empty()) fail_expecting("a map of keys and values");
}

// The maps that a merge key brings in. Call it on the value of `<<`: a map or a list of maps.
std::vector<YamlValue> YamlValue::merged_maps() const {
  return is_list() ? items() : std::vector{*this};
}

std::vector<YamlValue> YamlValue::repeated_entries() const {
  expect_map();
  std::vector<YamlValue> values;
  for (const auto& entry : node_)
    values.push_back({entry.second, place_of(entry.first), entry.first.Scalar()});
  return values;
}

std::vector<YamlValue> YamlValue::entries() const {
  std::vector<YamlValue> values;
  std::optional<YamlValue> merge;
  std::set<std::string> seen;
  for (const YamlValue& value : repeated_entries()) {
    if (!seen.insert(value.name_).second)
      fail(value.where_, fmt::format("'{}' is given twice", value.name_), "duplicate-key");
    if (value.name_ == "<<") {
      merge.emplace(value);
    } else {
      values.push_back(value);
    }
  }
  for (const YamlValue& map : merge ? merge->merged_maps() : std::vector<YamlValue>{}) {
    for (const YamlValue& value : map.entries()) {
      if (seen.insert(value.name_).second) values.push_back(value);
    }
  }
  return values;
}

std::vector<YamlValue> YamlValue::items() const {
  if (!is_list() && !node_.IsNull()) fail_expecting("a list");
  std::vector<YamlValue> values;
  for (const YAML::Node& item : node_)
    values.push_back({item, place_of(item), fmt::format("{}[{}]", name_, values.size())});
  return values;
}

void YamlValue::allow_keys(Names keys) const {
  std::vector<bool> seen(keys.size());
  for (const YamlValue& entry : entries()) {
    const std::optional<std::size_t> found = find_name(keys, entry.name_);
    if (!found) {
      fail(entry.where_, fmt::format("unknown key '{}'", entry.name_), "unknown-key",
           suggest(entry.name_, keys));
    }
    if (seen[*found])
      fail(entry.where_, fmt::format("'{}' is given twice", entry.name_), "duplicate-key");
    seen[*found] = true;
  }
}

std::optional<YamlValue> YamlValue::operator[](std::string_view key) const {
  expect_map();
  std::optional<YamlValue> merge;
  for (const auto& entry : node_) {
    const std::string& name = entry.first.Scalar();
    if (same_letters(name, key)) return YamlValue(entry.second, place_of(entry.first), name);
    if (name == "<<") merge.emplace(YamlValue(entry.second, place_of(entry.first), name));
  }
  for (const YamlValue& map : merge ? merge->merged_maps() : std::vector<YamlValue>{}) {
    if (auto value = map[key]) return value;
  }
  return {};
}

YamlValue YamlValue::at(std::string_view key) const {
  const std::optional<YamlValue> value = (*this)[key];
  if (!value) {
    fail(where_, fmt::format("'{}' has no '{}'", name_, key), "value",
         "the file may have been cut short");
  }
  return *value;
}

std::string YamlValue::text() const {
  if (!node_.IsScalar()) fail_expecting("a name");
  return node_.Scalar();
}

std::filesystem::path YamlValue::path(const std::filesystem::path& folder) const {
  const std::string written = text();
  if (std::ranges::any_of(written, [](unsigned char c) { return c < ' '; }))
    fail(where_, fmt::format("'{}' holds a control character", name_), "value", kBackslashHint);
  return resolve_path(folder, written);
}

bool YamlValue::boolean() const {
  bool value = false;
  if (!YAML::convert<bool>::decode(YAML::Node(lower(node_.Scalar())), value))
    fail_expecting("true or false");
  return value;
}

float YamlValue::number() const {
  const std::optional<double> value =
      node_.IsScalar() ? parse_number(node_.Scalar()) : std::nullopt;
  if (!value) {
    const bool has_comma = node_.Scalar().find(',') != std::string::npos;
    fail_expecting("a finite number", has_comma ? "write decimals with a point" : "");
  }
  return static_cast<float>(*value);
}

float YamlValue::number(float low, float high) const {
  const float value = number();
  if (value < low || value > high) fail_expecting(fmt::format("from {} to {}", low, high));
  return value;
}

float YamlValue::positive() const {
  if (number() <= 0) fail_expecting("above 0");
  return number();
}

int YamlValue::integer(int low, int high) const {
  // What is not a number becomes 0.5, which fails the test for a whole number.
  const double value =
      (node_.IsScalar() ? parse_number(node_.Scalar()) : std::nullopt).value_or(0.5);
  if (value != std::floor(value) || value < low || value > high) {
    fail_expecting(fmt::format("a whole number from {} to {}", low, high));
  }
  return static_cast<int>(value);
}

glm::vec4 YamlValue::vector(int least, int most) const {
  const int size = is_list() ? static_cast<int>(node_.size()) : 0;
  if (size < least || size > most) {
    fail_expecting(least == most ? fmt::format("a list of {} numbers", most)
                                 : fmt::format("a list of {} to {} numbers", least, most),
                   is_list() ? "" : "write it in brackets, as in [1, 0.5, 0]");
  }
  glm::vec4 value(0, 0, 0, 1);
  int c = 0;
  for (const YamlValue& item : items()) value[c++] = item.number();
  return value;
}

std::size_t YamlValue::place_among(Names names) const {
  const std::optional<std::size_t> found = find_name(names, text());
  if (!found)
    fail(where_, fmt::format("'{}' cannot be '{}'", name_, text()), "value",
         suggest(text(), names));
  return *found;
}

}  // namespace impasto
