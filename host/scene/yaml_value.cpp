#include "yaml_value.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "fail.h"

namespace impasto {

YamlValue YamlValue::parse(const std::string& text, const std::string& file,
                           const std::string& name) {
  try {
    const std::vector<YAML::Node> documents = YAML::LoadAll(text);
    if (documents.size() > 1 && !documents[1].IsNull()) {
      fail({file, documents[1].Mark().line + 1}, "a second YAML document starts here", "yaml");
    }
    return {documents.empty() ? YAML::Node() : documents[0], {file, file.empty() ? 0 : 1}, name};
  } catch (const YAML::Exception& error) {
    const bool has_tab = text.find("\n\t") != std::string::npos;
    fail({file, file.empty() ? 0 : error.mark.line + 1, error.mark.column + 1},
         fmt::format("{} is not valid YAML: {}", name, error.msg), "yaml",
         has_tab ? "YAML is indented with spaces, and this file has tabs" : "");
  }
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

std::vector<YamlValue> YamlValue::entries(int merges) const {
  constexpr int kMaxMerges = 16;
  if (!is_map() && !node_.IsNull()) fail_expecting("a map of keys and values");
  if (merges > kMaxMerges) fail(where_, "'<<' is nested too deeply", "limit");
  std::vector<YamlValue> values;
  std::vector<YamlValue> merged;
  std::set<std::string> seen;
  for (const auto& entry : node_) {
    const YamlValue value(entry.second, place_of(entry.first), entry.first.Scalar());
    if (!seen.insert(value.name_).second)
      fail(value.where_, fmt::format("'{}' is given twice", value.name_), "duplicate-key");
    if (value.name_ == "<<") {
      merged = value.entries(merges + 1);
    } else {
      values.push_back(value);
    }
  }
  for (const YamlValue& value : merged) {
    if (!seen.contains(value.name_)) values.push_back(value);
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

void YamlValue::allow_keys(std::initializer_list<std::string_view> keys) const {
  for (const YamlValue& entry : entries()) {
    if (std::ranges::find(keys, entry.name_) != keys.end()) continue;
    fail(entry.where_, fmt::format("unknown key '{}'", entry.name_), "unknown-key",
         suggest(entry.name_, keys));
  }
}

std::optional<YamlValue> YamlValue::operator[](std::string_view key) const {
  for (const YamlValue& entry : entries()) {
    if (entry.name_ == key) return entry;
  }
  return {};
}

std::string YamlValue::text() const {
  if (!node_.IsScalar()) fail_expecting("a name");
  return node_.Scalar();
}

bool YamlValue::boolean() const {
  bool value = false;
  if (!YAML::convert<bool>::decode(node_, value)) fail_expecting("true or false");
  return value;
}

float YamlValue::number() const {
  const std::optional<double> value =
      node_.IsScalar() ? parse_number(node_.Scalar()) : std::nullopt;
  if (!value) fail_expecting("a finite number");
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
                                 : fmt::format("a list of {} to {} numbers", least, most));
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
