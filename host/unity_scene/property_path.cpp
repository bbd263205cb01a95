#include "property_path.h"

#include <algorithm>
#include <charconv>

namespace impasto {
namespace {

// A longer list holds nothing that is drawn, and could exhaust the memory.
constexpr std::size_t kLongestList = 1 << 16;

// Gives the node its own children, `count` of them. As in Unity, a list grows by copies of its
// last.
void resize(Node& node, std::size_t count, std::uint32_t owner, NodeArena& arena) {
  if (node.owner == owner && count <= node.children.size()) {
    node.children = node.children.first(count);
    return;
  }
  std::vector<Node> children(node.children.begin(), node.children.end());
  if (!children.empty()) children.back().owner = 0;
  children.resize(count, node.kind == Node::Kind::List && !children.empty()
                             ? children.back()
                             : Node{.line = node.line});
  node.children = arena.keep(children);
  node.owner = owner;
}

}  // namespace

void apply_modification(Node& fields, std::string_view path, const Field& value,
                        std::uint32_t owner, NodeArena& arena) {
  constexpr std::string_view kItem = "Array.data[";
  Node* node = &fields;
  while (!path.empty()) {
    if (path == "Array.size") {
      node->kind = Node::Kind::List;
      return resize(*node, value.integer(0, 0, kLongestList), owner, arena);
    }
    const bool is_item = path.starts_with(kItem);
    const std::string_view key = path.substr(0, path.find('.', is_item ? kItem.size() : 0));
    path.remove_prefix(std::min(key.size() + 1, path.size()));
    std::size_t index = 0;
    if (is_item) {
      std::from_chars(key.data() + kItem.size(), key.data() + key.size(), index);
      // Unity keeps the modifications of items that a list no longer has.
      if (index >= node->children.size()) return;
    } else {
      node->kind = Node::Kind::Map;
      index = std::ranges::find(node->children, key, &Node::key) - node->children.begin();
    }
    resize(*node, std::max(node->children.size(), index + 1), owner, arena);
    node = &node->children[index];
    if (!is_item) node->key = key;
  }
  const std::string_view key = node->key;
  *node = value.node();
  node->key = key;
  node->origin = &value.origin();
}

}  // namespace impasto
