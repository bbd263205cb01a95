#include "field.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "fail.h"
#include "os_paths.h"
#include "text.h"

namespace impasto {

SourceLocation Field::where() const {
  if (node_ == nullptr) return {};
  return {utf8(*origin_->file), static_cast<int>(node_->line)};
}

Field Field::operator[](std::string_view key) const {
  if (!is_map()) return {};
  const auto found = std::ranges::find(node_->children, key, &Node::key);
  return found == node_->children.end() ? Field() : Field(*found, *origin_);
}

Field Field::either(std::string_view key, std::string_view other_key) const {
  const Field first = (*this)[key];
  return first ? first : (*this)[other_key];
}

Field Field::required(std::string_view key) const {
  if (const Field found = (*this)[key]) return found;
  fail(where(), fmt::format("'{}' has no '{}'", this->key(), key), "value",
       "the file may have been cut short");
}

std::vector<Field> Field::children() const {
  std::vector<Field> fields;
  fields.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) fields.emplace_back(node_->children[i], *origin_);
  return fields;
}

void Field::fail_expecting(std::string_view expected) const {
  constexpr std::size_t kShown = 60;
  fail(where(),
       fmt::format("'{}' must be {}{}", key(), expected,
                   text().empty() ? "" : fmt::format(", not '{}'", text().substr(0, kShown))),
       "value");
}

float Field::number(float otherwise) const {
  if (text().empty() && size() == 0) return otherwise;
  if (const std::optional<double> value = parse_number(text())) return static_cast<float>(*value);
  if (text() == "Infinity" || text() == "-Infinity") return text()[0] == '-' ? -INFINITY : INFINITY;
  fail_expecting("a finite number");
}

float Field::number(float otherwise, float low, float high) const {
  return std::clamp(number(otherwise), low, high);
}

std::int64_t Field::integer(std::int64_t otherwise) const {
  if (text().empty() && size() == 0) return otherwise;
  std::int64_t value = 0;
  const char* end = text().data() + text().size();
  const auto [stop, error] = std::from_chars(text().data(), end, value);
  if (error != std::errc() || stop != end) fail_expecting("a whole number");
  return value;
}

int Field::integer(int otherwise, int low, int high) const {
  return static_cast<int>(std::clamp<std::int64_t>(integer(otherwise), low, high));
}

glm::vec4 Field::components(std::string_view keys, glm::vec4 otherwise) const {
  for (int c = 0; c < std::ssize(keys); ++c)
    otherwise[c] = (*this)[keys.substr(c, 1)].number(otherwise[c]);
  return otherwise;
}

glm::vec4 Field::color(glm::vec4 otherwise) const {
  // Older files pack a colour into one number, with red in its lowest byte.
  if (const Field packed = (*this)["rgba"])
    otherwise = glm::unpackUnorm4x8(static_cast<std::uint32_t>(packed.integer()));
  return components("rgba", otherwise);
}

Reference Field::reference() const {
  return {(*this)["fileID"].integer(), lower((*this)["guid"].text())};
}

std::string Field::bytes() const {
  std::string bytes(text().size() / 2, '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* digits = text().data() + 2 * i;
    unsigned value = 0;
    if (std::from_chars(digits, digits + 2, value, 16).ptr != digits + 2)
      fail_expecting("hexadecimal digits");
    bytes[i] = static_cast<char>(value);
  }
  return bytes;
}

}  // namespace impasto
