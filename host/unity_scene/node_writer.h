// Makes the objects of a file that Unity would make at import, such as a model's prefab, so that
// they can be read and modified as any others are.
#pragma once

#include <fmt/format.h>

#include "serialized_file.h"

namespace impasto {

class NodeWriter {
 public:
  explicit NodeWriter(SerializedFile& file) : file_(file) {}

  /// A key must outlive the file. An item of a list has an empty one.
  Node text(std::string_view key, std::string_view value) const {
    return Node{.key = key, .text = file_.arena().keep(value)};
  }
  template <typename Number>
  Node number(std::string_view key, Number value) const {
    return text(key, fmt::to_string(value));
  }
  Node map(std::string_view key, const std::vector<Node>& entries) const {
    return Node{.key = key, .children = file_.arena().keep(entries), .kind = Node::Kind::Map};
  }
  Node list(std::string_view key, const std::vector<Node>& items) const {
    return Node{.key = key, .children = file_.arena().keep(items), .kind = Node::Kind::List};
  }
  Node vector(std::string_view key, const glm::vec4& v) const {
    return map(key, {number("x", v.x), number("y", v.y), number("z", v.z), number("w", v.w)});
  }
  Node reference(std::string_view key, std::int64_t id) const {
    return map(key, {number("fileID", id)});
  }

  void record(ClassId type, std::int64_t id, const std::vector<Node>& fields) const {
    file_.add({type, id, false, map("", fields)});
  }

 private:
  SerializedFile& file_;
};

}  // namespace impasto
