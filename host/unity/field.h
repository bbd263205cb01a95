// The values in Unity's text files, and typed access to them. A key that a file lacks gives an
// absent field, and every reader then returns the default that its caller gives.
#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/glm.hpp>
#include <optional>
#include <span>
#include <vector>

#include "impasto/error.h"

namespace impasto {

/// Where a value was written. A prefab's values have a different origin in each of its instances,
/// since their references then mean different objects.
struct Origin {
  const std::filesystem::path* file = nullptr;
  std::uint32_t instance = 0;  ///< Numbered by `Hierarchy`; 0 outside one.
};

/// A scalar, list or map. Its text and its children lie in an arena that outlives it.
struct Node {
  enum class Kind : std::uint8_t { Scalar, List, Map };

  std::string_view key, text;
  std::span<Node> children;
  const Origin* origin = nullptr;  ///< Null if it is that of the node's parent.
  std::uint32_t line = 0;
  /// The prefab instance that has its own copy of `children`, and so may change them; 0 for none.
  std::uint32_t owner : 30 = 0;
  Kind kind : 2 = Kind::Scalar;
};

/// Unity's reference to an object. With no GUID, the object is in the referring file.
struct Reference {
  std::int64_t id = 0;
  std::string guid;  ///< In lower case.

  bool is_null() const { return id == 0; }
  /// The GUIDs of Unity's own resources all start with sixteen zeros.
  bool is_built_in() const { return guid.starts_with("0000000000000000"); }
};

/// A handle to a node. Its readers throw `Error`, with the file and line, for a value of the wrong
/// kind.
class Field {
 public:
  Field() = default;
  Field(const Node& node, const Origin& parents)
      : node_(&node), origin_(node.origin != nullptr ? node.origin : &parents) {}

  explicit operator bool() const { return node_ != nullptr; }
  bool is_map() const { return node_ != nullptr && node_->kind == Node::Kind::Map; }
  bool is_list() const { return node_ != nullptr && node_->kind == Node::Kind::List; }
  /// The field must be present.
  const Node& node() const { return *node_; }
  const Origin& origin() const { return *origin_; }
  SourceLocation where() const;

  Field operator[](std::string_view key) const;
  /// The first of two keys that is present, for a field that Unity has renamed.
  Field either(std::string_view key, std::string_view other_key) const;
  /// Fails if the key is absent.
  Field required(std::string_view key) const;
  /// A list's items, or a map's entries.
  std::vector<Field> children() const;
  std::size_t size() const { return node_ != nullptr ? node_->children.size() : 0; }

  std::string_view key() const { return node_ != nullptr ? node_->key : ""; }
  std::string_view text() const { return node_ != nullptr ? node_->text : ""; }
  /// May be infinite.
  float number(float otherwise = 0) const;
  /// Clamped to the range.
  float number(float otherwise, float low, float high) const;
  std::int64_t integer(std::int64_t otherwise = 0) const;
  /// Clamped to the range.
  int integer(int otherwise, int low, int high) const;
  bool flag(bool otherwise = false) const { return number(otherwise ? 1 : 0) != 0; }
  /// An enum that is numbered as in the file. A number past `last` gives `otherwise`.
  template <typename Enum>
  Enum choice(Enum otherwise, Enum last) const {
    const std::int64_t value = integer(-1);
    return value < 0 || value > static_cast<int>(last) ? otherwise : static_cast<Enum>(value);
  }
  /// A map with a one-letter key for each component, such as "xyzw".
  glm::vec4 components(std::string_view keys, glm::vec4 otherwise) const;
  glm::vec2 vec2(glm::vec2 otherwise = {}) const { return components("xy", {otherwise, 0, 0}); }
  glm::vec3 vec3(glm::vec3 otherwise = {}) const { return components("xyz", {otherwise, 0}); }
  glm::vec4 color(glm::vec4 otherwise) const;
  /// A layer mask, with every bit set if it is absent.
  std::uint32_t mask() const { return static_cast<std::uint32_t>((*this)["m_Bits"].integer(~0U)); }
  Reference reference() const;
  /// The bytes that a text of hexadecimal digits spells.
  std::string bytes() const;

  [[noreturn]] void fail_expecting(std::string_view expected) const;

 private:
  const Node* node_ = nullptr;
  const Origin* origin_ = nullptr;
};

}  // namespace impasto
